"""A result as JUnit XML: a test case for each check."""

import re
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from ...engine.text import plain_text
from ..assignment import Assignment
from ..feedback import extra_checks, verdict_text, without_secrets
from ..results import Result, Verdict

_TAGS = {Verdict.FAILED: "failure", Verdict.UNDECIDED: "error", Verdict.NOT_REACHED: "skipped"}
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}
_NOT_XML = re.compile("[\ud800-\udfff\ufffe\uffff]")


def junit_xml(assignment: Assignment, result: Result) -> str:
    result = without_secrets(result)
    root, extra = Element("testsuites"), extra_checks(result)
    suite = SubElement(root, "testsuite", name=assignment.name, tests=str(len(result.checks)))
    properties = SubElement(suite, "properties")
    for name in ("status", "earned", "pending", "max_score"):
        SubElement(properties, "property", name=name, value=str(getattr(result, name)))
    for check in result.checks:
        case = SubElement(suite, "testcase", classname=assignment.name, name=check.id)
        if check.status is not Verdict.PASSED:
            tag = "skipped" if check.id in extra else _TAGS[check.status]
            SubElement(case, tag, message=check.title).text = verdict_text(check, result, assignment.door)
    for count, tag in _COUNTS.items():
        suite.set(count, str(len(suite.findall(f"testcase/{tag}"))))
    indent(root)
    text = _NOT_XML.sub("\ufffd", plain_text(tostring(root, encoding="unicode")))
    return f'<?xml version="1.0" encoding="utf-8"?>\n{text}\n'
