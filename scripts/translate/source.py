"""Finds every English sentence in the source."""

import ast
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog, Message

from vttbridge.rules.lines import Line
from vttbridge.rules.rulesets.cookbook import cookbook

PACKAGE = Path(__file__).parents[2] / "vttbridge"
SHOWN_IN_TOML = ("name", "text", "say", "injuries", "shock")
FILLED_IN_LATER = {"names"}  # What an undo takes back names only those whom its reader knows.

_JS_STRING = r"""(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`[^`]*`)"""
_JS_TEXT = rf"{_JS_STRING}(?:\s*\+\s*{_JS_STRING})*"
_JS_CALL = re.compile(rf"(?<![\w.])(tn|tc|t|rich)\(\s*({_JS_TEXT})(?:,\s*({_JS_TEXT}))?")


class BadSentence(Exception):
    """A call that no translation could serve."""


def template() -> Catalog:
    """Every sentence, file by file, with the files that say it."""
    catalog = Catalog(project="vttbridge")
    readers = {".py": _in_python, ".js": _in_javascript, ".toml": _in_toml}
    for file in sorted(PACKAGE.rglob("*")):
        if read := readers.get(file.suffix):
            place = file.relative_to(PACKAGE).as_posix()
            try:
                for message in read(file.read_text(encoding="utf-8")):
                    catalog.add(message.id, context=message.context, locations=[(place, 0)])
            except BadSentence as fault:
                raise BadSentence(f"{place}: {fault}") from None
    for recipe in cookbook().values():
        catalog.add(recipe.summary, locations=[("rules/rulesets/cookbook.json", 0)])
    for line in Line:
        catalog.add(line.value, locations=[("rules/lines.py", 0)])
    return catalog


def _message(function: str, texts: list[str]) -> Message:
    if function == "tc":
        return Message(texts[1], context=texts[0])
    return Message((texts[0], texts[1]) if function == "tn" else texts[0])


def _in_python(source: str) -> Iterator[Message]:
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Call(ast.Name("t" | "tn" | "tc"), [ast.JoinedStr(), *_]):
                raise BadSentence(f"line {node.lineno} has an f-string. Use placeholders.")
            case ast.Call(ast.Name("t" | "tn" | "tc" as function), [ast.Constant(), *_] as texts):
                english = [ast.literal_eval(text) for text in texts]
                given = {keyword.arg for keyword in node.keywords}
                wanted = set(re.findall(r"{(\w+)}", " ".join(english))) - FILLED_IN_LATER
                if given and None not in given and wanted - given:
                    raise BadSentence(f"line {node.lineno} has no value for {wanted - given}.")
                yield _message(function, english)


def _in_javascript(source: str) -> Iterator[Message]:
    for function, *texts in _JS_CALL.findall(source):
        english = ["".join(map(_unquoted, re.findall(_JS_STRING, text))) for text in texts]
        if "${" in "".join(english):
            raise BadSentence(f"{english[0]!r} is built with ${{}}. Use placeholders.")
        yield _message(function, english)


def _unquoted(string: str) -> str:
    return string[1:-1] if string.startswith("`") else str(ast.literal_eval(string))


def _in_toml(source: str) -> Iterator[Message]:
    def shown(value: object, key: str) -> Iterator[str]:
        if isinstance(value, dict):
            for name, item in value.items():
                # A house rule's `options` has an `injuries` too, which lists its values.
                yield from () if name == "options" else shown(item, name)
        elif isinstance(value, list):
            for item in value:
                yield from shown(item, key)
        elif isinstance(value, str) and value and key in SHOWN_IN_TOML:
            yield value

    return map(Message, shown(tomllib.loads(source), ""))
