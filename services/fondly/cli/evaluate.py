import click

from fondly.cli._output import json_option, print_json, say, show

LINES = {
    "correlation": "{score:20} r = {r:+.2f}  p = {p:.3f}  ({n} pictures)",
    "mean": "{method:20} {stars:.2f} stars  ({n} ratings)",
    "anova": "ANOVA over methods   F = {f:.2f}  p = {p:.3f}",
    "paired t": "{methods[0]} against {methods[1]}: t = {t:+.2f}  p = {p:.3f}  ({n} pairs)",
    "fit": "Weights fitted to you: r = {fitted_r:.2f} on held-out days; shipped: r = {shipped_r:.2f}. In use: {used}.",
}


@click.group()
def command() -> None:
    """Measure the picks against your household's opinion."""


@command.command()
@json_option
def ratings(as_json: bool) -> None:
    """Compare members' ratings with each score, and the selection methods with each other.

    With enough ratings it also fits the ranking's weights, and uses them if they win in cross-validation.
    Pictures are rated, and methods compared blind, in the app (`fondly serve`).
    """
    from fondly.catalogue.entered import method_ratings
    from fondly.ratings import fitting, statistics
    from fondly.ratings.rated import rated_pictures
    from fondly.wiring import Ports

    catalogue = Ports().catalogue
    with catalogue.read() as db:
        rated = rated_pictures(db)
        blind = [((row.day, row.rater), row.method, row.stars) for row in db.execute(method_ratings.select())]
    findings = [*statistics.correlations(rated), *statistics.comparisons(blind)]
    if fit := fitting.refit(catalogue):
        findings.append({"test": "fit", **fit._asdict(), "used": "fitted" if fit.wins else "shipped"})
    else:
        needs = f"{fitting.ENOUGH}, over {fitting.FOLDS} days or more"
        say(f"{len(rated)} pictures are rated. Fitting the ranking to your household takes {needs}.")
    for finding in findings:
        if as_json:
            print_json(finding)
        else:
            show(LINES[finding["test"]].format(**finding))
