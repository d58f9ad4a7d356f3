"""Rows of WIDTH numbers as single values in compiled code.

numba vectorises only simple loops, and keeps their running sums in memory. These few operations
hand LLVM whole vectors, which it keeps in the registers of whatever processor it finds.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import intrinsic, models, register_model

from model.arrays import Floats, jitable

WIDTH = 32  # on every processor, because seeded simulations draw a row of random bits at a time

# A block is as much of a row as lets four running sums stay in registers: AVX-512 has room for
# 256 numbers, and AVX2 and NEON for 64. numba keeps a separate cache for each set of features.
_, _, _FEATURES = cpu_target.target_context.codegen().magic_tuple()
BLOCK = WIDTH if "+avx512f" in _FEATURES.split(",") else 8

STRIP = 8  # numbers in a cache line. A strip may begin anywhere in a flat array.

_VECTOR = ir.VectorType(ir.DoubleType(), WIDTH)
_STRIP_VECTOR = ir.VectorType(ir.DoubleType(), STRIP)
_BLOCK_VECTOR = ir.VectorType(ir.DoubleType(), BLOCK)
_INDEX = ir.IntType(32)


class _VectorType(types.Type):
    def __init__(self, lanes: int) -> None:
        super().__init__(f"vector{lanes}")
        self.lanes = lanes


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: _VectorType) -> None:
        super().__init__(manager, vector, ir.VectorType(ir.DoubleType(), vector.lanes))


_row = _VectorType(WIDTH)
_block = _VectorType(BLOCK)
_strip = _VectorType(STRIP)


def _operation(result: Any, *arguments: Any) -> Callable[[Any], Callable[..., Any]]:
    """Make a function that emits LLVM instructions callable from compiled code."""

    def decorate(emit: Any) -> Any:
        def typed(typing: Any, *given: Any) -> Any:
            def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
                return emit(context, builder, *cgutils.unpack_tuple(builder, values[0]))

            return result(types.StarArgTuple(arguments)), generate

        return intrinsic(typed)

    return decorate


_ROWS = types.float64[:, ::1]
_FLAT = types.float64[::1]


def _address(context: Any, builder: Any, rows: Any, index: Any) -> Any:
    data = context.make_array(_ROWS)(context, builder, rows).data
    return builder.gep(builder.bitcast(data, _VECTOR.as_pointer()), [index])


@_operation(_row, _ROWS, types.intp)
def load(context: Any, builder: Any, rows: Any, index: Any) -> Any:
    return builder.load(_address(context, builder, rows, index), align=8)


@_operation(types.void, _ROWS, types.intp, _row)
def store(context: Any, builder: Any, rows: Any, index: Any, row: Any) -> Any:
    builder.store(row, _address(context, builder, rows, index), align=8)
    return context.get_dummy_value()


def _repeated(builder: Any, number: Any, vector: Any) -> Any:
    first = builder.insert_element(vector(None), number, _INDEX(0))
    return builder.shuffle_vector(first, first, ir.VectorType(_INDEX, vector.count)(None))


@_operation(_row, types.float64)
def repeat(context: Any, builder: Any, number: Any) -> Any:
    return _repeated(builder, number, _VECTOR)


def _add_product(context: Any, builder: Any, total: Any, left: Any, right: Any) -> Any:
    return builder.fadd(total, builder.fmul(left, right, flags=["contract"]), flags=["contract"])


add_product = _operation(_row, _row, _row, _row)(_add_product)
add_block_product = _operation(_block, _block, _block, _block)(_add_product)
add_strip_product = _operation(_strip, _strip, _strip, _strip)(_add_product)


def _block_address(context: Any, builder: Any, rows: Any, index: Any, column: Any) -> Any:
    row = builder.bitcast(_address(context, builder, rows, index), ir.DoubleType().as_pointer())
    return builder.bitcast(builder.gep(row, [column]), _BLOCK_VECTOR.as_pointer())


@_operation(_block, _ROWS, types.intp, types.intp)
def load_block(context: Any, builder: Any, rows: Any, index: Any, column: Any) -> Any:
    """rows[index, column : column + BLOCK]"""
    return builder.load(_block_address(context, builder, rows, index, column), align=8)


@_operation(types.void, _ROWS, types.intp, types.intp, _block)
def store_block(context: Any, builder: Any, rows: Any, index: Any, column: Any, block: Any) -> Any:
    builder.store(block, _block_address(context, builder, rows, index, column), align=8)
    return context.get_dummy_value()


@_operation(_block, types.float64)
def repeat_block(context: Any, builder: Any, number: Any) -> Any:
    return _repeated(builder, number, _BLOCK_VECTOR)


def _strip_address(context: Any, builder: Any, numbers: Any, first: Any) -> Any:
    data = context.make_array(_FLAT)(context, builder, numbers).data
    return builder.bitcast(builder.gep(data, [first]), _STRIP_VECTOR.as_pointer())


@_operation(_strip, _FLAT, types.intp)
def load_strip(context: Any, builder: Any, numbers: Any, first: Any) -> Any:
    """numbers[first : first + STRIP]"""
    return builder.load(_strip_address(context, builder, numbers, first), align=8)


@_operation(types.void, _FLAT, types.intp, _strip)
def store_strip(context: Any, builder: Any, numbers: Any, first: Any, strip: Any) -> Any:
    builder.store(strip, _strip_address(context, builder, numbers, first), align=8)
    return context.get_dummy_value()


@_operation(_strip, types.float64)
def repeat_strip(context: Any, builder: Any, number: Any) -> Any:
    return _repeated(builder, number, _STRIP_VECTOR)


@_operation(_row, _row, _row, types.uint32)
def add_where(context: Any, builder: Any, total: Any, row: Any, bits: Any) -> Any:
    """Add in position j only if bit j is set."""
    chosen = builder.bitcast(bits, ir.VectorType(ir.IntType(1), WIDTH))
    return builder.select(chosen, builder.fadd(total, row), total)


@_operation(types.uint32, _row, types.uint64)
def tossed(context: Any, builder: Any, chances: Any, random: Any) -> Any:
    """Bit j is set with the chance in position j. A 32-bit hash spreads 64 random bits over the positions."""
    words = ir.VectorType(_INDEX, WIDTH)

    def spread(word: Any) -> Any:
        return _repeated(builder, builder.trunc(word, _INDEX), words)

    def stirred(hashed: Any, shift: int, factor: int) -> Any:
        return builder.mul(
            builder.xor(hashed, builder.lshr(hashed, words([shift] * WIDTH))), words([factor] * WIDTH)
        )

    hashed = builder.add(spread(random), words([j * 0x9E3779B9 % 2**32 for j in range(WIDTH)]))
    hashed = builder.xor(stirred(hashed, 16, 0x85EBCA6B), spread(builder.lshr(random, random.type(32))))
    hashed = stirred(stirred(hashed, 13, 0xC2B2AE35), 16, 0x85EBCA6B)
    uniform = builder.fadd(builder.sitofp(hashed, _VECTOR), _VECTOR([2.0**31 + 0.5] * WIDTH))
    return builder.bitcast(
        builder.fcmp_ordered("<", uniform, builder.fmul(chances, _VECTOR([2.0**32] * WIDTH))), _INDEX
    )


@_operation(_row, _row)
def reciprocal(context: Any, builder: Any, row: Any) -> Any:
    return builder.fdiv(_VECTOR([1.0] * WIDTH), row)


@jitable
def aligned_zeros(count: int) -> Floats:
    """Zeros that begin on a cache line, which doubles the speed of loads."""
    memory = np.zeros(count + 8)
    skip = (8 - np.int64(memory.ctypes.data) // 8 % 8) % 8
    return memory[skip : skip + count]


@jitable
def zero_rows(count: int) -> Floats:
    """The same as rows: (count, WIDTH)."""
    return aligned_zeros(count * WIDTH).reshape(count, WIDTH)
