"""From any method’s scores and the class tree to confidence. docs/methods.md states the rule."""
