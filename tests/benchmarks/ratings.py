"""How well each rating model orders simulated players, all on the same games."""

from statistics import fmean

from tests.support import ladder

SEEDS = range(20)
# The usual players, then ones who differ more, and ones whose games hold more luck.
CROWDS = [ladder.Crowd(), ladder.Crowd(spread=0.5, luck=0.6), ladder.Crowd(spread=0.3, luck=0.9)]


def report():
    print(f"Spearman's correlation with true speed after {ladder.AFTER} games")
    for crowd in CROWDS:
        for size in (2, 4):
            print(f"\n{crowd} at tables of {size}, the mean of {len(SEEDS)} seeds")
            seasons = [crowd.play(size, seed) for seed in SEEDS]
            for name, figures in compare(seasons, with_openskill=crowd == CROWDS[0]).items():
                print(f"{name:42}", *(f"{figure:.3f}" for figure in figures), flush=True)
    print("\nThe points that a settled player wins in 200 games against one settled opponent")
    for gap in (0, 150, 300, 600):
        kept = fmean(ladder.gain_from_one_opponent(gap, 200, seed) for seed in range(100))
        print(f"who is truly {gap} points weaker: {kept:+.0f}")


def compare(seasons, *, with_openskill):
    def best(models):
        figures = {name: ladder.correlations(model, seasons) for name, model in models.items()}
        name = max(figures, key=lambda name: sum(figures[name]))
        return {name: figures[name]}, figures.values()

    rows = {}
    if with_openskill:
        rows["places, as in 0.1.0"] = ladder.correlations(ladder.on_places, seasons)
        margins = {f"openskill's scores, margin {m}": ladder.on_margin(m) for m in (1, 3, 6)}
        rows |= best(margins)[0]
    elo, every_k = best({f"Elo on the share, K {k}": ladder.elo(k) for k in ladder.ELO_KS})
    rows |= elo
    rows["Elo with the best K for each column"] = list(map(max, *every_k))
    rows["Tercet, if a win could cost points"] = ladder.correlations(ladder.unprotected, seasons)
    return rows | {"Tercet": ladder.correlations(ladder.on_shares, seasons)}
