"""The word classes are all that shared code knows of a language's words."""

import ast
import re
from pathlib import Path

import pytest

import ppstream
from ppstream.analysis import classes as c
from ppstream.analysis.orthography import LANGUAGES

PACKAGE = Path(ppstream.__file__).parent
# Each line of the module that defines a class has its code as the comment.
DEFINED = re.findall(
    r"^(\w+): Final = 1 << \d+  # (\S)(?:  |$)", (PACKAGE / "analysis/classes.py").read_text(), re.M
)


def test_each_class_has_its_own_bit_and_its_own_code():
    classes = [getattr(c, name) for name, _ in DEFINED]
    values = {value for name, value in vars(c).items() if name.isupper() and name[0] != "_"}
    assert classes == sorted(
        each for each in values if each.bit_count() == 1 and not each & c.TRAITS
    )
    assert len({code for _, code in DEFINED}) == len(classes) > 40


def test_code_of_and_of_code_are_inverse():
    for name, code in DEFINED:
        own = getattr(c, name)
        assert (chr(c.code_of(own)), c.of_code(ord(code))) == (code, own)
        assert c.code_of(own | c.TRAITS) == c.code_of(own | c.SUPERLATIVE) == ord(code)


def shared_modules():
    for path in sorted(PACKAGE.rglob("*.py")):
        if path.parent.name not in LANGUAGES.values():
            yield path.relative_to(PACKAGE).as_posix(), ast.parse(path.read_text("utf-8"))


def strings(tree):
    """Without the docstrings"""
    docstrings = {id(node.value) for node in ast.walk(tree) if isinstance(node, ast.Expr)}
    for node in ast.walk(tree):
        if (
            isinstance(node, ast.Constant)
            and isinstance(node.value, str)
            and id(node) not in docstrings
        ):
            yield node.value


STTS = re.compile(
    r"""\b(?: ADJ[AD] | APP(?:R|RART|O) | APZR | ART | CARD | FM | ITJ | KO(?:UI|US|N|KOM) | N[NE]
      | P(?:D|I|ID|POS|REL|W)(?:S|AT) | PPER | PRF | PWAV | P(?:RO)?AV | PTK[A-Z]+ | TRUNC | XY
      | V[VAM](?:FIN|IMP|INF|IZU|PP)? ) \b""",
    re.VERBOSE,
)
# They translate the tags that a file format has.
READERS = {"reading/conllu.py", "evaluation/tiger.py"}


def test_no_shared_module_holds_stts_tags():
    found = {module: STTS.findall(" ".join(strings(tree))) for module, tree in shared_modules()}
    assert all(found.pop(module) for module in READERS)
    assert {module: tags for module, tags in found.items() if tags} == {}


SEARCH = re.compile("(full)?match|search|find(iter|all)?|rfind|sub|index|count|(starts|ends)with")
# Not `language.code`
CODES = re.compile(r"[\w.]*(codes|codes?_of)([\[(].*)?|code|.*(word|phrase).*\.code\)?")


def code_tests(tree):
    """The lines that compare codes with letters, or search them."""

    def has_codes(*nodes):
        return any(CODES.fullmatch(ast.unparse(node)) for node in nodes)

    for node in ast.walk(tree):
        match node:
            case ast.Compare(left, _, others) if any(strings(node)) and has_codes(left, *others):
                yield node.lineno
            case ast.Call(ast.Attribute(owner, name), arguments) if SEARCH.fullmatch(name):
                if has_codes(owner, *arguments):
                    yield node.lineno
            case ast.Match(subject) if has_codes(subject):
                yield node.lineno


@pytest.mark.parametrize(
    "line",
    [
        'analysis.codes[at] in "NntE"',
        'words[at].code == ord("g")',
        '"F" in codes[start:end]',
        "_VERBS.search(codes_of(words))",
        'analysis.codes.startswith("P")',
    ],
)
def test_the_scan_sees_a_test_of_codes(line):
    assert list(code_tests(ast.parse(line))) == [1]


def test_no_shared_module_tests_letter_codes():
    found = [(module, line) for module, tree in shared_modules() for line in code_tests(tree)]
    assert [each for each in found if each[0] != "analysis/classes.py"] == []
