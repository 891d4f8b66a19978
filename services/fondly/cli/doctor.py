import click

from fondly.cli._output import json_option, print_json, show


@click.command()
@json_option
@click.pass_context
def command(context: click.Context, as_json: bool) -> None:
    """Check each dependency, and name the setting at fault.

    Exits 1 if a check fails. The output holds no password, so it is safe to share.
    """
    from fondly.bus.settings import BusSettings
    from fondly.checks.doctor import examine
    from fondly.settings import load
    from fondly.wiring import Ports

    load(BusSettings)
    healthy = True
    for finding in examine(Ports()):
        healthy &= finding.ok
        if as_json:
            print_json(finding._asdict())
        else:
            show(f"{'ok' if finding.ok else 'FAULT':<6}{finding.check:<11}{finding.detail}")
    context.exit(0 if healthy else 1)
