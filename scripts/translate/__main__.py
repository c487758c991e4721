"""Lists what each language lacks, and fails if a translation has the wrong placeholders."""

import sys
from argparse import ArgumentParser, ArgumentTypeError

from babel import UnknownLocaleError

from scripts.translate.folder import check, update
from scripts.translate.source import template
from vttbridge.language.catalogue import ENGLISH, LANGUAGES, LOCALES, locale_of


def language_tag(typed: str) -> str:
    try:
        tag = str(locale_of(typed.replace("_", "-"))).replace("_", "-")
    except (UnknownLocaleError, ValueError):
        raise ArgumentTypeError(f"{typed!r} is not a language tag, such as it or pt-BR.") from None
    if tag == ENGLISH:
        raise ArgumentTypeError("English is written in the source.")
    return tag


def main() -> int:
    parser = ArgumentParser(prog="python -m scripts.translate", description=__doc__)
    parser.add_argument(
        "language",
        nargs="?",
        type=language_tag,
        help="only this one, after making its folder or adding the latest sentences to it",
    )
    chosen, english, is_wrong = parser.parse_args().language, template(), False
    if chosen:
        update(LOCALES / chosen, english)
    for language in [chosen] if chosen else LANGUAGES[1:]:
        findings = check(LOCALES / language, english)
        for sentence in findings.missing:
            print(f"{language}: missing from {sentence}")
        for fault in findings.wrong:
            print(f"{language}: WRONG: {fault}")
        print(f"{language}: {len(findings.missing)} missing, {len(findings.wrong)} wrong")
        is_wrong = is_wrong or bool(findings.wrong)
    return int(is_wrong)


if __name__ == "__main__":
    sys.exit(main())
