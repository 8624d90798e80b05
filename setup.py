"""Builds the compiled parts; everything else is declared in pyproject.toml."""

from Cython.Build import cythonize
from mypyc.build import mypycify
from setuptools import setup

# Ordinary typed Python that runs once a token or once a word type. mypyc compiles it as it stands.
HOT_MODULES = [
    "analysis/structure",
    "analysis/lexicon",
    "analysis/tokens",
    "analysis/sentences",
    "analysis/paragraphs",
    "analysis/german/spelling",
    "analysis/tagging/tagger",
    "analysis/german/words",
    "analysis/german/nouns",
    "analysis/german/names",
    "analysis/german/corrections",
    "analysis/german/chunks",
    "analysis/german/segments",
    "analysis/german/clauses",
    "analysis/german/sites",
    "analysis/german/context",
    "methods/combined/evidence",
    "methods/combined/clues",
    "methods/combined/method",
    "pipeline/counting",
]
# The build has none of the dependencies, so it looks no further than these modules need.
MYPY_OPTIONS = ["--config-file=", "--ignore-missing-imports", "--follow-imports=silent"]

setup(
    ext_modules=[
        *cythonize(
            "ppstream/**/*.pyx",
            build_dir="build",
            compiler_directives={
                "language_level": 3,
                "boundscheck": False,
                "wraparound": False,
                "auto_pickle": False,
            },
        ),
        *mypycify(
            [*MYPY_OPTIONS, *(f"ppstream/{module}.py" for module in HOT_MODULES)],
            group_name="ppstream.compiled",
            opt_level="2",
            debug_level="0",
        ),
    ]
)
