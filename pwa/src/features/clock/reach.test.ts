import { expect, test } from "vitest";
import { isLocalAddress } from "./reach";

test.each(["localhost", "192.168.1.20:8080", "10.0.0.7", "172.31.0.1", "pi.local", "[fd00::1]"])(
  "%s is a local address",
  (host) => expect(isLocalAddress(`http://${host}`)).toBe(true),
);

test.each(["play.example.org", "10.example.org", "172.32.0.1", "[2001:db8::1]"])(
  "%s is not",
  (host) => expect(isLocalAddress(`https://${host}`)).toBe(false),
);
