"""The keys that a member gives to sync apps. A key can upload over WebDAV and do nothing else."""

from fastapi import APIRouter, HTTPException

from fondly.accounts import credentials
from fondly.api.context import Member, Wired, own_account
from fondly.api.routes.accounts import Labelled, Secret
from fondly.api.values import Id

router = APIRouter(prefix="/inbox-keys", tags=["uploads"])


class NewKey(Labelled):
    private: bool = False


@router.post("", status_code=201)
def new_key(new: NewKey, ports: Wired, caller: Member) -> Secret:
    kind: credentials.Kind = "private-inbox" if new.private else "inbox"
    with ports.catalogue.write() as db:
        return Secret(
            secret=credentials.issue(db, kind, "member", account=own_account(caller), label=new.label)
        )


@router.delete("/{credential}", status_code=204)
def revoke_key(credential: Id, ports: Wired, caller: Member) -> None:
    with ports.catalogue.write() as db:
        if not credentials.revoke(db, id=credential, account=own_account(caller)):
            raise HTTPException(404, "There is no such key.")
