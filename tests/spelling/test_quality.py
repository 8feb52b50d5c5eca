"""A floor under typos fixed and a ceiling on right words changed. The text is model-written, and not fitted to."""

import regex

from swiftish.spelling.decision import Policy

IN_FLOW = Policy(in_flow=True)
TYPOS = """
We left the harbuor/harbour before sunrise and the wether/weather turned bad by lnuch/lunch
Could you pleaee/please send me the invoive/invoice for last motnh/month
My neighbor borowed/borrowed the ladder and never retruned/returned it
The goverment/government anounced/announced a new polisy/policy on housng/housing
I beleive/believe that educasion/education is the most importent/important thing for childrens/children
She buyed/bought some vegtables/vegetables at the markrt/market yesturday/yesterday
The parser throws an excpetion/exception when the confguration/configuration file is misssing/missing
Remove the depricated/deprecated functon/function and update the documentaion/documentation
This patch improves the performence/performance of the algoritm/algorithm on large inpits/inputs
They discused/discussed the advantiges/advantages of living in a forein/foreign contry/country
Do not forget to brong/bring your pasport/passport and your tickrts/tickets to the aiport/airport
He is an enginer/engineer with a lot of experiance/experience in machanical/mechanical desing/design
Our teacher explaned/explained the diffrence/difference betwen/between the two theorys/theories
It was a wonderfull/wonderful oportunity/opportunity to meet intresting/interesting poeple/people
The restarant/restaurant was crouded/crowded but the servise/service was exellent/excellent
Let me knwo/know if you hvae/have any qestions/questions abiut/about the scedule/schedule
I am definately/definitely comming/coming to the meetong/meeting on Thrusday/Thursday
Scientists studyed/studied the efects/effects of polution/pollution on the enviroment/environment
"""
RIGHT = """
Bump the lockfile so that pnpm picks up the new esbuild and drops the old polyfills
The allocator now reuses freelist entries, which cuts the memset calls in the hot path
Add a healthcheck to the compose file and mount the tmpfs as readonly
Use a rwlock for the routing table, since lookups outnumber upserts
Rename the env var and pass it to the subcommand through kwargs
The linter flags unawaited coroutines and shadowed builtins in the repl
Memoize the tokenizer and debounce the autocomplete dropdown
Fix an off by one in the ringbuf when the stride exceeds the bufsize
Rotate the kubeconfig, then rerun the playbook against the staging subnet
Drop the vendored zstd and link the system lib via pkgconf
The webhook retries with backoff until the upstream returns a checksum
Inline the getter, dedupe the imports and typecheck the middleware
We had bibimbap and shakshuka, then tiramisu with an affogato
Oksana flew from Tromso to Ljubljana and took the bus to Piran
It is not wrong per se, but it is the de facto rule and we are en route
ngl that was sooo good, lmk if u wanna go again tmrw
Ask Tunde or Maelle whether the sourdough needs more semolina
The trailhead is past the cairn, beyond the scree and the tarn
"""


def test_most_typos_are_fixed_and_few_made_worse(space):
    outcomes = []
    for line in TYPOS.strip().splitlines():
        for typo in regex.finditer(r"(\w+)/(\w+)", line):
            before = regex.sub(r"\w+/", "", line[: typo.start()])
            result = space(before + typo[1], policy=IN_FLOW)
            outcomes.append("fixed" if result == typo[2] else "left" if result == typo[1] else "wrong")
    assert outcomes.count("fixed") >= 0.92 * len(outcomes) and outcomes.count("wrong") <= 2


def test_right_words_are_hardly_ever_changed(space):
    words = [(line, word) for line in RIGHT.strip().splitlines() for word in regex.finditer(r"\p{L}+", line)]
    for policy, most in (IN_FLOW, 1), (Policy(), 3):
        changed = [word[0] for line, word in words if space(line[: word.end()], policy=policy) != word[0]]
        assert len(changed) <= most, changed
