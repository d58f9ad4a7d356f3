# PyInstaller's recipe; see README.md beside it.
import shutil
import sys
import tomllib
from pathlib import Path

from PyInstaller.utils.hooks import collect_submodules, copy_metadata

root = Path(SPECPATH).parent
sys.path.insert(0, str(root))  # for collect_submodules
version = tomllib.loads((root / "pyproject.toml").read_text("utf-8"))["project"]["version"]
icon = str(root / "resources" / "icons" / "langchange.png")
analysis = Analysis(
    [str(root / "langchange_gui" / "__main__.py")],
    pathex=[str(root)],
    datas=[
        (str(root / "resources"), "resources"),
        (str(root / "docs"), "langchange_gui/docs"),
        (str(root / "LICENSE"), "."),
        (str(root / "model" / "space" / "syntax.lark"), "model/space"),
        *copy_metadata("langchange-gui"),
    ],
    # Views, reports and matplotlib's writers are imported by name, on first use.
    hiddenimports=[
        "resources",
        *collect_submodules("model"),
        *collect_submodules("langchange_gui"),
        *(f"matplotlib.backends.backend_{kind}" for kind in ("agg", "svg", "pdf")),
    ],
    hooksconfig={"matplotlib": {"backends": "Agg"}},
    excludes=["tkinter", "pytest", "hypothesis", "mypy", "quantecon", "sympy", "openpyxl"],
    module_collection_mode={"model": "py"},  # numba's cache needs the source files
)
archive = PYZ(analysis.pure)
# Each program, and whether it has a console. macOS hands files to the open window, so it needs only one.
names = {"langchange": False} if sys.platform == "darwin" else {"langchange": True, "langchange-window": False}
programs = [
    EXE(archive, analysis.scripts, exclude_binaries=True, name=name, console=console, icon=icon)
    for name, console in names.items()
]
folder = COLLECT(*programs, analysis.binaries, analysis.datas, name="langchange")

if sys.platform == "darwin":
    study = {
        "CFBundleTypeName": "Langchange study",
        "CFBundleTypeExtensions": ["toml"],
        "CFBundleTypeRole": "Editor",
        "LSHandlerRank": "Alternate",  # most TOML files are not studies
    }
    BUNDLE(
        folder,
        name="Langchange.app",
        icon=icon,
        version=version,
        bundle_identifier="org.langchange.Langchange",
        info_plist={"CFBundleVersion": version, "CFBundleDocumentTypes": [study], "NSHighResolutionCapable": True},
    )
elif sys.platform == "linux":
    for file in (icon, root / "packaging" / "langchange.desktop"):
        shutil.copy(file, Path(DISTPATH) / "langchange")
