"""How often the audit returns an item's automatic marks, by the model's true error rate.

python -m benchmarks.desk_audit
"""

import numpy as np

from inference.exam.audit import run_audit

RATES, BUDGET, TRIALS = (0.01, 0.03, 0.05, 0.10, 0.15, 0.25), 0.05, 4000

if __name__ == "__main__":
    rng = np.random.default_rng(0)
    print("true error rate", *(f"{rate:.0%}" for rate in RATES), sep=" | ")
    for size in (100, 1000):
        drawn, suggested, shares = np.arange(size), np.zeros(size), []
        for rate in RATES:
            people = (rng.random((TRIALS, size)) < rate).astype(float)
            failed = [run_audit(drawn, suggested, marks, BUDGET).failed for marks in people]
            shares.append(f"{np.mean(failed):.0%}")
        print(f"{size:,} automatic marks", *shares, sep=" | ")
