"""The recipes in docs/batches.md, the manual page and completion, in a real shell."""
import os
import re
import subprocess
import unittest

from support import MAPGEN, TESTS, Case, need_programs


class Shell(Case):
    def bash(self, script):
        environment = {**os.environ, "PATH": os.path.dirname(MAPGEN) + os.pathsep + os.environ["PATH"], "HOME": str(self.folder)}
        result = subprocess.run(["bash", "-euo", "pipefail", "-c", script], cwd=self.folder, env=environment,
                                capture_output=True, text=True)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result

    def test_the_documented_shards_find_what_one_run_finds(self):
        blocks = re.findall(r"```sh\n(.*?)```", (TESTS.parent / "docs/batches.md").read_text(), re.S)
        [recipe] = [block for block in blocks if block.startswith("parallel")]
        self.bash(recipe.replace("1..100000", "1..24").replace("--preset pangaea", "--preset board"))
        best = self.results("--preset", "board", "--seeds", "1..24", "--sort", "value_spread", "--top", 10, "--write", "none")
        self.assertEqual({path.name for path in (self.folder / "best").iterdir()}, {f"board-{result['seed']}" for result in best})

    def test_the_manual_names_every_option(self):
        manual = self.bash("mapgen manual | MANWIDTH=200 man --warnings -l -")
        self.assertEqual(manual.stderr, "")
        for command in ("", "check", "explain", "render", "export"):
            for flag in re.findall(r"^  (--[a-z-]+)", self.bash(f"mapgen {command} --help{'' if command else '-all'}").stdout, re.M):
                self.assertIn(flag, manual.stdout)

    def test_completion(self):
        for words, expected in [("ren", "render"), ("--preset pan", "pangaea"), ("--write j", "json"),
                                ("check --rep", "--reproduce"), ("--until fai", "fairness"), ("--out ma", "")]:
            script = f'source <(mapgen completion); COMP_WORDS=(mapgen {words}); COMP_CWORD={len(words.split())}'
            self.assertEqual(self.bash(script + '; _mapgen; echo "${COMPREPLY[*]}"').stdout.strip(), expected)


if __name__ == "__main__":
    need_programs("parallel", "jq", "man")
    unittest.main()
