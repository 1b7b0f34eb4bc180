"""A tournament's rules in plain English, written from the settings that it is scored by."""

from core.rule_sheet.sheet import RuleSheet, Section, rule_sheet

__all__ = ["RuleSheet", "Section", "rule_sheet"]
