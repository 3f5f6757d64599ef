"""Settings that every server has. Each is a flag of `renown serve` and a RENOWN_ variable."""

import ssl
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, FilePath, SecretStr, model_validator
from pydantic_settings import BaseSettings, SettingsConfigDict

from renown.connection import DEFAULT_ADDRESSES
from renown.errors import FailedPrecondition


def _host_and_port(address: str) -> str:
    for part in address.split(","):
        host, _, port = part.strip().rpartition(":")
        if not (host and port.isdecimal() and int(port) < 2**16):
            raise ValueError(f"must be host:port, not {part!r}")
    return address


Address = Annotated[str, AfterValidator(_host_and_port)]
LogLevel = Annotated[Literal["debug", "info", "warning", "error"], BeforeValidator(str.lower)]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="RENOWN_",
        env_ignore_empty=True,
        frozen=True,
        hide_input_in_errors=True,
        use_attribute_docstrings=True,
    )

    data: Path = Path("renown-data")
    """The data folder."""
    database_url: SecretStr | None = None
    """postgresql://... keeps the records in PostgreSQL instead of the data folder."""
    reputation_address: Address = DEFAULT_ADDRESSES["reputation"]
    """Where the reputation service listens."""
    geo_address: Address = DEFAULT_ADDRESSES["geo"]
    """Where the geo service listens."""
    server_keys: SecretStr | None = None
    """The keys that servers accept, as admin:KEY,write:KEY,read:KEY."""
    tls_cert: FilePath | None = None
    """The servers' certificate chain, in PEM. Turns TLS on."""
    tls_key: FilePath | None = None
    """The private key of that certificate."""
    tls_client_ca: FilePath | None = None
    """Admit only clients whose certificate this authority signed."""
    cache_mb: int = Field(1152, ge=1)
    """The most memory that each service's caches hold."""
    max_calls: int = Field(2048, ge=1)
    """Calls in flight past which a service sheds new ones."""
    log_level: LogLevel = "info"
    """debug logs every call; info logs admin calls and failures."""
    otlp_endpoint: str | None = None
    """Send OpenTelemetry traces to this OTLP/gRPC collector."""

    @model_validator(mode="after")
    def _tls_is_whole(self) -> Self:
        if (self.tls_key or self.tls_cert or self.tls_client_ca) and not (
            self.tls_key and self.tls_cert
        ):
            raise ValueError("TLS needs both RENOWN_TLS_CERT and RENOWN_TLS_KEY")
        return self

    def tls_context(self) -> ssl.SSLContext | None:
        if not self.tls_cert:
            return None
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        try:
            context.load_cert_chain(self.tls_cert, self.tls_key, password="")
            if self.tls_client_ca:
                context.load_verify_locations(self.tls_client_ca)
                context.verify_mode = ssl.CERT_REQUIRED
        except ssl.SSLError as error:
            raise FailedPrecondition(
                "RENOWN_TLS_CERT, RENOWN_TLS_KEY and RENOWN_TLS_CLIENT_CA must be PEM files, and "
                f"the key the certificate's own, unencrypted ({error.reason})"
            ) from None
        return context

    def address(self, service: str) -> str:
        address: str = getattr(self, f"{service}_address")
        return address
