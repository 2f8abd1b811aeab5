"""Adapters acknowledge, translate, escape and send. They hold no rules."""
