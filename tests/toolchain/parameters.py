"""Mistakes in the use of the templates and the type-generic macros: the first error names each."""

import os
import re
import subprocess
import unittest
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / "include"

FOLD = "IDENTITY COMMUTATIVE MAP INPUT_TYPE INDEX_FUNCTION CONTEXT"
SELECT = ("TYPE", "PREDICATE INDEX_PREDICATE INDEX_FUNCTION CONTEXT")
RUNS = ("TYPE", "EQUAL INDEX_FUNCTION CONTEXT")
MERGE = ("KEY_TYPE", "VALUE_TYPE LESS CONTEXT")
# What each template's header says that it needs beside its name, and what else it takes.
TEMPLATES = {
    "adjacent": ("TYPE", "OPERATOR"),
    "by_key": ("TYPE KEY_TYPE OPERATOR", f"{FOLD} EQUAL"),
    "collectives": ("TYPE OPERATOR", "COMMUTATIVE"),
    "find": ("", "TYPE PREDICATE INDEX_PREDICATE CONTEXT"),
    "group_sort": ("KEY_TYPE MAX_GROUP_SIZE", "VALUE_TYPE LESS KEYS_PER_ITEM"),
    "histogram": ("TYPE", "BIN INDEX_FUNCTION CONTEXT"),
    "merge": MERGE,
    "merge_sort": MERGE,
    "partition": SELECT,
    "radix_sort": ("TYPE KEY_FUNCTION", "CONTEXT"),
    "reduce": ("TYPE OPERATOR", f"{FOLD} ITEM_FUNCTION"),
    "run_length_encode": RUNS,
    "scan": ("TYPE OPERATOR", FOLD),
    "search": ("KEY_TYPE", "LESS CONTEXT"),
    "segmented_sort": MERGE,
    "segments": ("TYPE OPERATOR", FOLD),
    "select": SELECT,
    "transform": ("TYPE", "MAP INPUT_TYPE INDEX_FUNCTION CONTEXT"),
    "unique": RUNS,
}
PARAMETERS = {"NAME"} | {name for sets in TEMPLATES.values() for name in " ".join(sets).split()}

DECLARATIONS = """
typedef struct { const double *x; } pair;
double at(unsigned long, pair), at_pointer(unsigned long, const pair *), at_int(int);
float add_floats(float, float);
"""
SUM = {"TYPE": "double", "OPERATOR": "FERRY_SUM"}
SLIPS = [
    ("reduce", SUM | {"MAP_FUNCTION": "f"}, "FERRY_MAP_FUNCTION is no parameter. Write FERRY_MAP"),
    ("reduce", SUM | {"TRANSFORM_FN": "f"}, "Write FERRY_MAP"),
    ("merge", {"KEY_TYPE": "int", "COMPARE_FN": "f"}, "Write FERRY_LESS"),
    ("adjacent", {"TYPE": "int", "OPERATOR(a, b)": "FERRY_SUM"}, "ignores a and b"),
    ("reduce", SUM | {"INDEX_FUNC": "at"}, "Write FERRY_INDEX_FUNCTION"),
    ("reduce", {"TYPE": "int", "OP": "f"}, "Write FERRY_OPERATOR"),
    ("merge", {"KEY_TYPE": "int", "COMPARE": "f"}, "Write FERRY_LESS"),
    ("reduce", SUM | {"CONTEXT": "pair", "IDX": "at"}, "FERRY_CONTEXT is defined, but no function"),
    ("reduce", SUM | {"COMMUTATIVE": ""}, "FERRY_COMMUTATIVE has no value"),
    ("scan", {"TYPE": "float", "OPERATOR": "add_floats"}, "needs FERRY_IDENTITY"),
    ("reduce", SUM | {"INDEX_FUNCTION": "at"}, "as there is no FERRY_CONTEXT"),
    ("select", {"TYPE": "int", "PREDICATE(x, c)": "x < c"}, "as there is no FERRY_CONTEXT"),
    ("reduce", SUM | {"CONTEXT": "pair", "INDEX_FUNCTION": "at_pointer"}, "CONTEXT., all by value"),
    ("transform", {"TYPE": "float", "INDEX_FUNCTION": "at_int"}, "be FERRY_TYPE f.*loses"),
    ("adjacent", {"TYPE": "double", "OPERATOR": "add_floats"}, "be FERRY_TYPE f.*loses"),
    ("adjacent", {"TYPE": "double", "OPERATOR": "+"}, "FERRY_OPERATOR is a bare sign"),
    ("reduce", SUM | {"TYPE": "pair"}, "need FERRY_TYPE to be a number"),
    ("reduce", SUM | {"TYPE": "renamed"}, "FERRY_TYPE must be a complete type"),
    ("search", {"KEY_TYPE": "pair"}, "as there is no FERRY_LESS"),
    ("unique", {"TYPE": "pair"}, "as there is no FERRY_EQUAL"),
    ("histogram", {"TYPE": "float"}, "as there is no FERRY_BIN"),
]
CALLS = {
    "ferry_reduce(q, d, ferry_buffer_device(b), 1, FERRY_SUM)": r"ferry_buffer_device.* is void",
    "ferry_scan_inclusive(q, any, d, 1, FERRY_SUM)": "any.* is void",
    "ferry_gather(q, any, any, k, 1, 1)": "any.* is void",
    "ferry_sort_pairs(q, k, any, k, any, 1)": "any.* is void",
    "ferry_select(q, d, 0, d, any, 1)": "any.* is void",
    "ferry_sum_exact(q, d, k, 1)": "must be a float or a double",
    "ferry_gather(q, d, d, d, 1, 1)": "must be an integer of 32 or 64 bits",
    "ferry_sort(q, p, p, 1)": "use a template",
    "ferry_sort(q, k, d, 1)": "k must be a pointer to the same type as d",
    "ferry_unique(q, any, 0, d, 1)": "any must be a pointer to the same type as d",
    "ferry_select(q, d, 0, d, k, 1)": "flags of one byte",
}


def errors(source: str, *flags: str) -> list[str]:
    """An installed Ferry's headers are system headers, in which compilers keep quiet."""
    command = [os.environ["CC"], "-xc", "-std=c17", "-fopenmp", "-ferror-limit=0"]
    command += [f"-isystem{INCLUDE}", *(flags or ["-fsyntax-only"]), "-"]
    run = subprocess.run(command, input=source, text=True, capture_output=True, check=False)
    return [line for line in run.stderr.splitlines() if "error: " in line]


def instance(template: str, parameters: dict[str, str]) -> str:
    lines = [f"#define FERRY_{name} {value}" for name, value in parameters.items()]
    return "\n".join([*lines, f"#include <ferry/algo/{template}.h>\n"])


class Parameters(unittest.TestCase):
    def named_in(self, pattern: str, found: list[str]) -> set[str]:
        return set(re.findall(rf"{pattern} FERRY_(\w+)", "\n".join(found)))

    def test_every_template_is_listed(self) -> None:
        self.assertEqual({path.stem for path in INCLUDE.glob("ferry/algo/*.h")}, set(TEMPLATES))

    def test_a_template_refuses_what_it_does_not_take_and_leaks_nothing(self) -> None:
        leaks = "".join(f"#ifdef FERRY_{p}\n#error leaks FERRY_{p}\n#endif\n" for p in PARAMETERS)
        for template, sets in TEMPLATES.items():
            with self.subTest(template):
                found = errors(instance(template, dict.fromkeys(PARAMETERS, "1")) + leaks, "-E")
                taken = {"NAME", *" ".join(sets).split()}
                self.assertEqual(self.named_in("takes no", found), PARAMETERS - taken)
                self.assertEqual(self.named_in("leaks", found), set())

    def test_a_template_names_what_is_missing(self) -> None:
        for template, (needs, _) in TEMPLATES.items():
            with self.subTest(template):
                named = self.named_in("needs", errors(instance(template, {}), "-E"))
                self.assertEqual(named - {"IDENTITY"}, {"NAME", *needs.split()})

    def test_the_first_error_names_the_slip(self) -> None:
        for template, parameters, expected in SLIPS:
            with self.subTest(expected):
                source = DECLARATIONS + instance(template, {"NAME": "mine"} | parameters)
                found = errors(source, "-fsyntax-only", "-Wfatal-errors")
                self.assertRegex("".join(found[:1]), expected)

    def test_the_first_error_of_a_call_names_the_argument(self) -> None:
        head = "#include <ferry/ferry.h>\n" + DECLARATIONS
        head += "ferry_queue *q; ferry_buffer *b; void *any; double *d; int *k; pair *p;\n#line 1\n"
        found = errors(head + "".join(f"void f{i}(void) {{ {c}; }}\n" for i, c in enumerate(CALLS)))
        for line, (call, expected) in enumerate(CALLS.items(), 1):
            with self.subTest(call):
                first = next((text for text in found if text.startswith(f"<stdin>:{line}:")), "")
                self.assertRegex(first, expected)

    def test_correct_instances_compile_one_after_another(self) -> None:
        source = "#include <ferry/ferry.h>\n" + DECLARATIONS
        source += instance("by_key", SUM | {"NAME": "a", "KEY_TYPE": "int"})
        source += instance("merge_sort", {"NAME": "b", "KEY_TYPE": "long double"})
        source += instance("reduce", SUM | {"NAME": "c", "INDEX_FUNCTION": "at_int"})
        source += instance("transform", {"NAME": "d", "TYPE": "float", "MAP(x)": "(x * 0.5)"})
        source += instance("unique", {"NAME": "e", "TYPE": "const char *"})
        source += instance("scan", SUM | {"NAME": "f", "TYPE": "double _Complex"})
        self.assertEqual(errors(source), [])


if __name__ == "__main__":
    unittest.main()
