import click

from fondly.cli._output import json_option, print_json, show


@click.command()
@click.argument("when", required=False)
@json_option
def command(when: str | None, as_json: bool) -> None:
    """List every photo, video and still.

    WHEN limits it to a day, month, year or FROM..TO. Files that could not be read come last, with the reason.
    """
    from fondly.catalogue.listing import everything
    from fondly.diary.span import Span
    from fondly.wiring import Ports

    with Ports().catalogue.read() as db:
        for record in everything(db, Span.parse(when) if when else None):
            if as_json:
                print_json(record)
                continue
            faces = ", ".join(
                f"{face['person'] or 'someone'} ({face['emotion']})" for face in record["faces"]
            )
            remarks = "".join(f"  {text}" for text in (faces, record["reason"]) if text)
            show(
                f"{record['taken'] or '':19}  {record['kind'] or '':5}  {record['status']:7}  {record['path']}{remarks}"
            )
