// A server that a test can kill and start again, and a way to it that the test can cut.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";

/** `tarneeb-dsl serve` on loopback. It keeps its port and its folder across a restart. */
export class TableServer {
  port = 0;
  private process: ChildProcess | undefined;

  constructor(private readonly folder: string) {}

  async start(): Promise<void> {
    const serve = ["serve", "--port", String(this.port), "--data", this.folder];
    const child = spawn("python", ["-m", "tarneeb_dsl", ...serve], {
      cwd: "..",
      stdio: ["ignore", "pipe", "inherit"],
    });
    this.process = child;
    this.port = await new Promise((resolve, reject) => {
      child.stdout.on("data", (output) => {
        const [, port] = /127\.0\.0\.1:(\d+)/.exec(String(output)) ?? [];
        if (port) resolve(Number(port));
      });
      child.on("exit", (status) => reject(new Error(`the server ended with ${status}`)));
    });
  }

  async kill(): Promise<void> {
    if (this.process?.kill("SIGKILL")) await once(this.process, "exit");
    this.process = undefined;
  }
}

/** Passes connections on to a port on loopback, as one phone's network would. */
export class Network {
  private isCut = false;
  private readonly sockets = new Set<Socket>();
  private readonly listener;

  constructor(target: number) {
    this.listener = createServer((near) => {
      if (this.isCut) return near.destroy();
      const far = connect(target, "127.0.0.1");
      for (const socket of [near, far]) {
        this.sockets.add(socket.setNoDelay());
        socket.on("error", () => {});
        socket.on("close", () => {
          this.sockets.delete(socket);
          near.destroy();
          far.destroy();
        });
      }
      return near.pipe(far).pipe(near);
    });
  }

  /** Gives the port on which it listens. */
  async start(): Promise<number> {
    await once(this.listener.listen(0, "127.0.0.1"), "listening");
    return (this.listener.address() as AddressInfo).port;
  }

  cut(): void {
    this.isCut = true;
    for (const socket of this.sockets) socket.destroy();
  }

  mend(): void {
    this.isCut = false;
  }

  stop(): void {
    this.cut();
    this.listener.close();
  }
}
