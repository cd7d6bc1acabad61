"""Whatever the README and the docs point at is there: pages, headings, files, commands and flags."""

import re

import pytest

from boardmark.cli.main import main
from support.manual import PAGES, ROOT, blocks, commands_of, page, prose

each_page = pytest.mark.parametrize("name", PAGES)


def anchors(name):
    """As GitHub makes them from the headings."""
    headings = re.findall(r"^#+ (.*)", prose(name), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(name):
    found = re.findall(r'\]\(([^)\s]+)\)|src="([^"]+)"', prose(name))
    return [link.partition("#")[::2] for link in map("".join, found) if "://" not in link]


@each_page
def test_links_lead_to_a_file_and_a_heading(name):
    broken = []
    for path, anchor in links(name):
        target = (ROOT / name).parent / path if path else ROOT / name
        if not target.exists() or (anchor and anchor not in anchors(target)):
            broken.append((path, anchor))

    assert broken == []


def test_the_readme_leads_to_every_page():
    assert set(PAGES) - {path for path, _ in links("README.md")} == {"README.md"}


@each_page
def test_the_files_of_this_project_that_it_names_exist(name):
    named = re.findall(r"(?<![\w/.-])(?:benchmarks|fixtures|scripts|tests)/[\w./*-]*[\w*]", page(name))

    assert [path for path in named if not any(ROOT.glob(path.replace("NAME", "*")))] == []


@each_page
def test_the_commands_that_it_mentions_have_their_flags(name):
    lines = [line.partition(" #")[0] for block in blocks(name, "", "sh") for line in block.splitlines()]
    known = dict(commands_of(main))
    for line in [*lines, *re.findall(r"`([^`]+)`", prose(name))]:
        if found := re.match(r"boardmark (export \w+|[a-z]+)(.*)", line):
            flags = {flag for parameter in known[found[1]].params for flag in parameter.opts}
            assert set(re.findall(r" (--?[a-z][a-z-]*)(?=[ =]|$)", found[2])) <= flags, line
