"""Holds `athanor schema` to the loader: it passes the project's files, and refuses slips that the loader refuses."""
import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

import jsonschema
import yaml

ROOT = Path(__file__).resolve().parents[2]
PROGRAM = sys.argv.pop(1)


class EditorLoader(yaml.SafeLoader):
    """Reads scalars as editors do, by YAML 1.2: `on` is a word, `1e3` is a number, and a key is text."""

    yaml_implicit_resolvers = {}

    def construct_mapping(self, node, deep=False):
        self.flatten_mapping(node)
        return {key.value: self.construct_object(value, deep=True) for key, value in node.value}


for tag, pattern in [("null", "~|null|"), ("bool", "true|false"), ("int", "[-+]?[0-9]+"), ("merge", "<<"),
                     ("float", r"[-+]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?")]:
    EditorLoader.add_implicit_resolver("tag:yaml.org,2002:" + tag, re.compile(f"(?:{pattern})$"), None)

SOUND = [
    "prefabs: {a: {health: 30, blocking: true, flammable: null}}",
    "prefabs: {a: {extends: rat, health: {current: 2}, appearance: {tint: colors.ash}}}",
    "constants: {n: {far: 9}}\nspells: {A: {range: n.far, cooldown: 3 turns, castDuration: 250ms}}",
    "spells: {A: {effects: [ignite, heal: {quantity: 2, to: source}]}, B: {effects: {heal: 2}}}",
    "settings: {phases: {fire: off, flow: 2}}",
    "health: 3\nextends: rat",
    "prefabs: {a: {attributes: {speed: 2, luck: {base: 1, max: 3}}, damageTaken: {fire: 0}, extras: {any: [thing]}}}",
    "prefabs: {a: {triggers: [{when: died, cast: {effects: [heal: 2]}}]}}",
    "scenario: {size: [3, 3], steps: [wait: 1, ignite: [1, 1]]}",
    "",
]
SLIPS = [
    "prefab: {a: {}}",
    "prefabs: {a: {helth: 30}}",
    "prefabs: {a: {health: lots}}",
    "prefabs: {a: {health: {bse: 3}}}",
    "prefabs: {a: {prefab: rat}}",
    "prefabs: {a: {triggers: [{when: dies, cast: Heal}]}}",
    "spells: {A: {cooldown: -2}}",
    "spells: {A: {cooldown: 3 weeks}}",
    "spells: {A: {effects: [damge: {quantity: 1}]}}",
    "spells: {A: {effects: [damageOverTime: {quantity: 1, duration: 6, intervl: 2}]}}",
    "spells: {A: {effects: [{heal: 1, damage: 1}]}}",
    "spells: {A: {effects: [heal: {quantity: 1, to: nobody}]}}",
    "materials: {a: {burns: {ignitionChance: 1.5}}}",
    "materials: {a: {quenches: 3}}",
    "settings: {distance: taxicab}",
    "constants: {far: 9}",
    "scenario: {size: [3, 3, 3]}",
    "scenario: {size: [3]}",
    "scenario: {steps: [{wait: 1, ticks: 1}]}",
    "scenario: {steps: [cast: {spell: Heal}]}",
]


def schema_for(*files):
    return json.loads(subprocess.run([PROGRAM, "schema", *files], check=True, stdout=subprocess.PIPE).stdout)


def problem(schema, text):
    error = jsonschema.exceptions.best_match(jsonschema.Draft7Validator(schema).iter_errors(yaml.load(text, EditorLoader)))
    return error and f"{error.json_path}: {error.message[:300]}"


class Schema(unittest.TestCase):
    stock = schema_for()

    def write(self, text):
        path = Path(self.enterContext(tempfile.TemporaryDirectory())) / "file.yaml"
        path.write_text(text)
        return path

    def loads(self, text):
        return subprocess.run([PROGRAM, "check", self.write(text)], capture_output=True).returncode == 0

    def test_it_is_a_schema_and_every_reference_leads_somewhere(self):
        jsonschema.Draft7Validator.check_schema(self.stock)
        self.assertLessEqual(set(re.findall('"#/definitions/(.*?)"', json.dumps(self.stock))), set(self.stock["definitions"]))

    def test_the_projects_files_pass(self):
        files = [*ROOT.glob("content/*.yaml"), *ROOT.glob("examples/*.yaml"), *ROOT.glob("../shared/acceptance/*/*.yaml")]
        self.assertGreater(len(files), 20)
        # This one uses an effect that only its own game registers, so `athanor` cannot load it.
        files.remove(ROOT / "examples/engine.yaml")
        for path in files:
            with self.subTest(path.name):
                text = path.read_text()
                has_own_components = re.search("^(components|include):", text, re.MULTILINE)
                self.assertIsNone(problem(schema_for(path) if has_own_components else self.stock, text))

    def test_it_agrees_with_the_loader(self):
        for text in SOUND + SLIPS:
            with self.subTest(text):
                self.assertEqual(self.loads(text), text in SOUND)
                self.assertEqual(problem(self.stock, text) is None, text in SOUND)

    def test_files_add_their_components_and_names(self):
        own = schema_for(self.write("components: {'lo\"ot': {gold: {type: int, max: 9}}}\nspells: {Zap: {}}\n"
                                    "constants: {hue: {moss: green}}"))
        self.assertIsNone(problem(own, "prefabs: {a: {'lo\"ot': {gold: 9}}}"))
        self.assertIsNotNone(problem(own, "prefabs: {a: {'lo\"ot': {gold: 10}}}"))
        self.assertIsNotNone(problem(self.stock, "prefabs: {a: {'lo\"ot': {gold: 9}}}"))
        self.assertIn("Zap", own["definitions"]["name-of-spell"]["anyOf"][0]["enum"])
        self.assertIn("hue.moss", own["definitions"]["text"]["examples"])

    def test_it_is_a_schema_without_the_stock_too(self):
        jsonschema.Draft7Validator.check_schema(schema_for("--no-stock"))

    def test_it_grows_no_faster_than_components_nest(self):
        nested = schema_for(self.write("components: {deep: " + "{a: [" * 6 + "int" + "]}" * 6 + "}"))
        self.assertLess(len(json.dumps(nested)) - len(json.dumps(self.stock)), 6 * 1000)

    def test_help_and_defaults_come_from_the_tables(self):
        self.assertIn('"tick": {"description": "The time between ticks.", "default": 0.5', json.dumps(self.stock))


unittest.main()
