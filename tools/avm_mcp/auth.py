"""Who may call over HTTP: the holder of the fixed token, and the users of an OAuth issuer."""

import hmac
import logging
import os
import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import jwt
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings

from avm import InputError
from avm_mcp.issuer import LOOPBACK, Issuer

SHORTEST_TOKEN = 16
EVERYONE = "everyone"
CLOCK_DRIFT_SECONDS = 60
log = logging.getLogger(__name__)


class Refused(Exception):
    """Its words go to the log, so they hold nothing from the token."""


@dataclass(frozen=True)
class OAuth:
    issuer: Issuer
    resource: str  # this server's address, as clients know it
    audience: str | None = None  # where the issuer does not put the resource in `aud`
    scopes: Sequence[str] = ()
    users: Sequence[str] = ()  # subjects or verified e-mails; none lets in everyone

    async def access(self, token: str) -> AccessToken:
        claims = await self._claims(token)
        if not self._allows(claims):
            raise Refused("neither its sub nor a verified email is in --allow")
        scopes = claims.get("scope") or claims.get("scp") or []
        return AccessToken(
            token=token,
            client_id=str(claims.get("client_id") or claims.get("azp") or ""),
            scopes=scopes.split() if isinstance(scopes, str) else scopes,
            expires_at=int(claims["exp"]),
            subject=claims.get("sub"),
            claims=claims,
        )

    async def _claims(self, token: str) -> dict[str, Any]:
        audience = self.audience or self.resource
        try:
            key = await self.issuer.key(jwt.get_unverified_header(token).get("kid"))
            if key is None:
                raise Refused("no public key of the issuer signed it")
            return jwt.decode(
                token,
                key,
                algorithms=[key.algorithm_name],
                issuer=self.issuer.name,
                audience=audience,
                leeway=CLOCK_DRIFT_SECONDS,
                options={"require": ["exp"]},
            )
        except jwt.InvalidAudienceError:
            raise Refused(f"its aud is not {audience}; set that at the issuer, or give --audience") from None
        except jwt.MissingRequiredClaimError as error:
            raise Refused(f"it has no {error.claim}") from None
        except jwt.PyJWTError as error:
            raise Refused(f"it is not a valid JWT of the issuer ({type(error).__name__})") from None

    def _allows(self, claims: dict[str, Any]) -> bool:
        if not self.users or EVERYONE in self.users or claims.get("sub") in self.users:
            return True
        emails = [user.lower() for user in self.users if "@" in user]
        return claims.get("email_verified") is True and str(claims.get("email")).lower() in emails


@dataclass(frozen=True)
class Verifier:
    """The SDK's `TokenVerifier`. The SDK then checks the scopes, and guards /mcp alone."""

    fixed_token: str | None
    oauth: OAuth | None

    async def verify_token(self, token: str) -> AccessToken | None:
        if self.fixed_token and hmac.compare_digest(token.encode(), self.fixed_token.encode()):
            scopes = list(self.oauth.scopes) if self.oauth else []
            return AccessToken(token=token, client_id="AVM_MCP_TOKEN", scopes=scopes)
        try:
            if self.oauth is None:
                raise Refused("it is not AVM_MCP_TOKEN")
            return await self.oauth.access(token)
        except Refused as reason:
            log.info("a token was refused: %s", reason)
            return None

    def settings(self) -> AuthSettings:
        if self.oauth is None:
            # The SDK wants an issuer's name, and with no resource shows it to nobody.
            return AuthSettings(issuer_url="http://localhost", resource_server_url=None)
        return AuthSettings(
            issuer_url=self.oauth.issuer.name,
            resource_server_url=self.oauth.resource,
            required_scopes=list(self.oauth.scopes) or None,
            validate_token_resource=False,  # `OAuth` does, since an audience need not be a URL
        )


def guard(options: Namespace, has_office: bool) -> dict[str, Any]:
    """The server's arguments for the command's options. Only on loopback may it go unguarded."""
    token, public_host = os.environ.get("AVM_MCP_TOKEN"), options.public_host
    if public_host and not re.fullmatch(r"[A-Za-z0-9.-]+(?::\d+)?", public_host):
        raise InputError("Give --public-host a host's name alone, such as avm.example.com.")
    is_public = public_host or options.host not in LOOPBACK
    is_guarded = len(token) >= SHORTEST_TOKEN if token else options.issuer
    if is_public and not is_guarded:
        raise InputError(
            f"Serving on {public_host or options.host} needs a bearer token. Set AVM_MCP_TOKEN to a secret "
            f"of at least {SHORTEST_TOKEN} characters, or leave it unset and name an OAuth --issuer."
        )
    if not token and not options.issuer:
        return {}
    verifier = Verifier(token, _oauth(options, has_office) if options.issuer else None)
    return {"token_verifier": verifier, "auth": verifier.settings()}


def _oauth(options: Namespace, has_office: bool) -> OAuth:
    if has_office and not options.allow:
        raise InputError(
            "Anyone with an account at the issuer would see the office. Name who may with --allow, "
            f"or give --allow {EVERYONE} if the issuer has only your staff."
        )
    if options.public_host:
        address = f"https://{options.public_host.lower().removesuffix(':443')}"
    elif options.host in LOOPBACK:
        address = f"http://{'[::1]' if options.host == '::1' else options.host}:{options.port}"
    else:
        raise InputError("Tokens are issued for this server's public name. Give it with --public-host.")
    return OAuth(Issuer(options.issuer), f"{address}/mcp", options.audience, options.scope, options.allow)
