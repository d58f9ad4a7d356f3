"""From text to checked rules. Every fault is a TextError, with its line, column and cause."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from model.errors import StudyError, unknown
from model.space import conditions, formulas
from model.space.conditions import ALWAYS, NEVER, Condition
from model.space.grammars import grammars_of
from model.space.rules import declarations
from model.space.rules.phrases import Phrases, check_phrases, read_choice, symbols
from model.space.rules.statements import DAUGHTER, Annotation, Pattern, PhraseRule, Rules, Step, Symbol
from model.space.rules.tokens import Parsed, parsed_lines, symbol
from model.space.rules.vocabulary import Vocabulary
from model.space.syntax import TextError
from model.work import cached, checkpoint


@cached(8)
def read(text: str) -> Rules:
    """The rules in some text, checked but not yet applied."""
    lines = parsed_lines(text)
    by_kind: dict[str, list[Parsed]] = defaultdict(list)
    for line in lines:
        by_kind[line.data].append(line)

    declared = declarations.read_parameters(lines)
    parameters = tuple(declared.values())
    exclude = declarations.read_exclusions(by_kind["exclude"], parameters)
    blamed = symbol(by_kind["exclude"][-1].children[0]) if exclude else list(declared)[-1]
    with declarations.blaming(blamed):
        grammars = grammars_of(parameters, exclude, None)

    vocabulary = _vocabulary(Vocabulary(declared), by_kind)
    phrases = _phrase_rules(by_kind["phrase"], vocabulary)
    if not phrases:
        last_line = text.rstrip().count("\n") + 1
        raise TextError("the rules need a phrase rule, as in: Clause -> S V (O)", last_line, 1)
    reached = check_phrases(phrases)
    steps = [_step(line, vocabulary, phrases) for line in by_kind["step"]]
    annotations = [_annotation(line, vocabulary) for line in by_kind["tag"] + by_kind["weight"]]
    return Rules(
        text=text,
        parameters=parameters,
        exclude=exclude,
        grammars=grammars,
        forces=tuple(vocabulary.named("force")) or ("",),
        phrases=phrases,
        steps=tuple(steps),
        annotations=tuple(annotations),
        patterns=vocabulary.patterns,
        marks=frozenset(vocabulary.named("mark")),
        doubts=tuple(_doubts(list(declared), vocabulary, phrases, reached)),
    )


def _vocabulary(vocabulary: Vocabulary, by_kind: Mapping[str, Sequence[Parsed]]) -> Vocabulary:
    """With every force, label and mark, so that a line may use a name that a later one brings in."""
    vocabulary.declare("force", declarations.read_forces(by_kind["forces"]))
    for line in by_kind["phrase"]:
        label, daughters, *_ = line.children
        names = [symbol(label), *symbols(read_choice(daughters))]
        _check_for_missing_bar(names, vocabulary)
        vocabulary.declare("label", names)
    for line in by_kind["step"]:
        keyword, *operands = line.children[1].children
        if keyword == "mark":
            vocabulary.declare("mark", [symbol(operands[1])])
    return vocabulary


def _check_for_missing_bar(names: Sequence[Symbol], vocabulary: Vocabulary) -> None:
    """A sentence may have the word "if", but not with a parameter, a value or a force after it."""
    tested = {*vocabulary.named("parameter", "force"), *vocabulary.values}
    for position, name in enumerate(names):
        if name.name == "if" and any(later.name in tested for later in names[position:]):
            first = names[position - 1] if names[position - 1].name == "flip" else name
            raise first.error("put | before a condition")


def _phrase_rules(lines: Sequence[Parsed], vocabulary: Vocabulary) -> dict[str, tuple[PhraseRule, ...]]:
    phrases: dict[str, tuple[PhraseRule, ...]] = {}
    why = "a phrase rule comes before there is a tree, so it cannot test a pattern"
    for line in lines:
        checkpoint()
        label, daughters, *clauses = line.children
        found: dict[str, Condition] = {}
        for clause in clauses:
            if clause.data in found:
                raise symbol(label).error("this rule has two conditions of one kind; join them with “and”")
            found[clause.data] = vocabulary.condition(clause.children[0], "pattern", why)
        rule = PhraseRule(
            symbol(label), read_choice(daughters), found.get("when", ALWAYS), found.get("flip", NEVER)
        )
        phrases[rule.label.name] = (*phrases.get(rule.label.name, ()), rule)
    return phrases


def _step(line: Parsed, vocabulary: Vocabulary, phrases: Phrases) -> Step:
    checkpoint()
    may, action, clause = line.children
    keyword, *operands = action.children
    if may and keyword == "reject":
        raise symbol(may).error("“may reject” would keep every tree; leave out “may”")
    return Step(
        keyword=symbol(may or keyword),
        action=keyword.value,
        optional=may is not None,
        pattern=vocabulary.pattern(symbol(operands[0])) if operands else (),
        site=_site(symbol(operands[1]), vocabulary, phrases) if keyword == "move" else (),
        mark=operands[1].value if keyword == "mark" else "",
        when=vocabulary.condition(clause.children[0]) if clause else ALWAYS,
    )


def _site(typed: Symbol, vocabulary: Vocabulary, phrases: Phrases) -> Pattern:
    for path in typed.name.split("/"):
        name = path.rpartition(".")[2].strip()
        if name in phrases:
            continue
        if name == DAUGHTER or name in vocabulary.named("parameter", "force", "mark"):
            raise typed.error(f"{name} cannot be a landing site, which is a label that has a rule")
        if name in vocabulary.named("label"):
            raise typed.error(f"{name} is a word; to make it a landing site, add the empty rule: {name} ->")
        raise typed.error(unknown("landing site", name, phrases))
    return vocabulary.pattern(typed)


def _annotation(line: Parsed, vocabulary: Vocabulary) -> Annotation:
    keyword, value, clause = line.children
    why = f"a sentence has the same {keyword} in every grammar, so this cannot test a parameter"
    when = vocabulary.condition(clause.children[0], "parameter", why) if clause else ALWAYS
    if keyword == "weight":
        return Annotation("", _weight(Symbol(value.rstrip(), value.line, value.column)), when)
    tag = conditions.text_of(value).strip()
    if not tag:
        raise symbol(value).error("a tag cannot be blank")
    return Annotation(tag, 1.0, when)


def _weight(typed: Symbol) -> formulas.Weight:
    try:
        return typed.name if formulas.names(typed.name) else formulas.value(typed.name, {})
    except TextError as error:
        raise TextError(error.fault, typed.line, typed.column + error.column - 1) from None
    except StudyError as error:
        raise typed.error(error.cause) from None


def _doubts(
    parameters: Sequence[Symbol], vocabulary: Vocabulary, phrases: Phrases, reached: set[str]
) -> Iterator[TextError]:
    for label, rules in phrases.items():
        if label not in reached:
            yield rules[0].label.error(f"the first rule never leads to {label}, so its rule does nothing")
    for p, name in enumerate(parameters):
        if p not in vocabulary.tested:
            yield name.error(f"no rule tests {name.name} yet, so it changes no language")
