"""What an API server can't know: that the manifests agree with each other and with the product."""

import re
from urllib.parse import urlsplit

from fondly.bus.settings import BusSettings
from fondly.bus.subjects import WORK_STREAM
from fondly.cli.service import SERVICES
from fondly.flow import BY_NAME
from tests.deployment.product import parse, unknown_settings


def pods(manifests):
    workloads = manifests["Deployment"] | manifests["StatefulSet"]
    return {name: workload["spec"]["template"] for name, workload in workloads.items()}


def containers(pod):
    return pod["spec"]["containers"] + pod["spec"].get("initContainers", [])


def shared_settings(manifests):
    return next(
        found["data"] for name, found in manifests["ConfigMap"].items() if name.startswith("settings")
    )


def addresses(container):
    urls = [urlsplit(entry["value"]) for entry in container.get("env", ()) if entry["name"].endswith("_URL")]
    return {(url.hostname, url.port) for url in urls}


def selects(selector, pod):
    labels = pod["metadata"]["labels"]
    listed = all(labels[rule["key"]] in rule["values"] for rule in selector.get("matchExpressions", ()))
    return listed and selector.get("matchLabels", {}).items() <= labels.items()


def admitted(manifests, source, target, port):
    return any(
        selects(peer["podSelector"], source) and {"port": port} in rule["ports"]
        for policy in manifests["NetworkPolicy"].values()
        if selects(policy["spec"]["podSelector"], target)
        for rule in policy["spec"].get("ingress", ())
        for peer in rule["from"]
        if "podSelector" in peer
    )


def test_each_service_runs_its_command_and_is_probed_on_its_port(manifests):
    for name in SERVICES:
        spec = pods(manifests)[name]["spec"]
        (container,) = spec["containers"]
        (port,) = container["ports"]
        assert parse(container["args"]) == {"name": name, "host": "0.0.0.0", "port": port["containerPort"]}
        assert container["livenessProbe"]["httpGet"] == {"path": "/healthz", "port": port["name"]}
        assert container["readinessProbe"]["httpGet"] == {"path": "/readyz", "port": port["name"]}
        assert spec["terminationGracePeriodSeconds"] > BusSettings().stop_seconds
    assert parse(pods(manifests)["selection"]["spec"]["initContainers"][0]["args"]) == {}


def test_settings_exist_and_passwords_are_defined_before_they_are_used(manifests):
    ((secret_name, secret),) = manifests["Secret"].items()
    assert not unknown_settings(shared_settings(manifests))
    for container in (container for pod in pods(manifests).values() for container in containers(pod)):
        assert set(container["resources"]["requests"]) == {"cpu", "memory"}
        defined = set()
        for entry in container.get("env", ()):
            assert set(re.findall(r"\$\((\w+)\)", entry.get("value", ""))) <= defined
            if source := entry.get("valueFrom", {}).get("secretKeyRef"):
                assert source["name"] == secret_name
                assert source["key"] in secret["data"]
            defined.add(entry["name"])
        assert not unknown_settings(defined)


def test_each_address_leads_to_a_port_that_the_policies_open(manifests):
    every, serving = pods(manifests), urlsplit("//" + shared_settings(manifests)["FONDLY_TF_SERVING"])
    for name in SERVICES:
        used = set().union(*map(addresses, containers(every[name]))) | {(serving.hostname, serving.port)}
        for host, port in used:
            service = manifests["Service"][host]["spec"]
            assert selects({"matchLabels": service["selector"]}, every[host])
            (target,) = (entry["targetPort"] for entry in service["ports"] if entry["port"] == port)
            assert {"name": target, "containerPort": port} in containers(every[host])[0]["ports"]
            assert admitted(manifests, every[name], every[host], port)
        keeps_state = name in ("ingest", "selection", "api")
        assert (("postgres", 5432) in used) == keeps_state
        assert admitted(manifests, every[name], every["postgres"], 5432) == keeps_state


def test_scaling_follows_real_consumers_and_can_reach_its_most_replicas(manifests, overlay):
    scalers, settings = manifests.get("ScaledObject", {}), shared_settings(manifests)
    assert bool(scalers) == (overlay.name == "group")
    for scaler in (scaler["spec"] for scaler in scalers.values()):
        trigger = scaler["triggers"][0]["metadata"]
        stage = BY_NAME[trigger["consumer"]]
        assert (trigger["stream"], scaler["scaleTargetRef"]["name"]) == (WORK_STREAM, stage.name)
        assert "replicas" not in manifests["Deployment"][stage.name]["spec"]
        window = settings["FONDLY_VIDEO_WINDOW" if stage.slow else "FONDLY_WINDOW"]
        assert int(window) >= scaler["maxReplicaCount"] * int(trigger["lagThreshold"])
