"""Asks Python's own parser about a script: `warnings FILE` or `imports FILE`."""

from __future__ import annotations

import ast
import importlib.util
import sys
import traceback


def print_warnings(tree: ast.AST, script: str) -> None:
    for node in ast.walk(tree):
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Compare):
            what = "this comparison has no effect"
            print(f"{script}:{node.lineno}: warning: {what}", file=sys.stderr)


def print_missing_imports(node: ast.AST) -> None:
    """Prints the line and the name of each import that the standard library lacks."""
    names: list[str] = []
    if isinstance(node, ast.Import):
        names = [alias.name for alias in node.names]
    elif isinstance(node, ast.ImportFrom):
        names = [node.module or node.names[0].name]
    for name in names:
        package = name.split(".")[0]
        if package != "__main__" and importlib.util.find_spec(package) is None:
            print(getattr(node, "lineno", 1), package)
    # Code that tries an import can do without it.
    optional = node.body if isinstance(node, ast.Try) and node.handlers else []
    for child in ast.iter_child_nodes(node):
        if child not in optional:
            print_missing_imports(child)


def main() -> None:
    question, script = sys.argv[1:]
    with open(script, "rb") as source:
        code = source.read()
    try:
        compile(code, script, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    if question == "warnings":
        print_warnings(ast.parse(code), script)
    else:
        print_missing_imports(ast.parse(code))


main()
