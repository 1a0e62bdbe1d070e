// Fetches the worker's gzipped files, and reports how much has arrived.

export class DownloadError extends Error {}

export class Downloads {
  private expected = 0;
  private arrived = 0;

  constructor(
    private readonly site: string,
    private readonly onProgress: (share: number) => void,
  ) {}

  /** Starts a download. The response's body is unpacked as it arrives. */
  async open(file: Download, type = "application/zip"): Promise<Response> {
    this.expected += file.bytes;
    const response = await fetch(new URL(file.path, this.site)).catch(() => null);
    if (!response?.ok || !response.body) throw new DownloadError(file.path);
    const counter = new TransformStream<Uint8Array<ArrayBuffer>, BufferSource>({
      transform: (chunk, output) => {
        this.arrived += chunk.length;
        this.onProgress(this.arrived / this.expected);
        output.enqueue(chunk);
      },
    });
    const body = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
    return new Response(body, { headers: { "Content-Type": type } });
  }

  /** The whole of a file, unpacked. */
  async bytes(file: Download): Promise<Uint8Array> {
    try {
      return new Uint8Array(await (await this.open(file)).arrayBuffer());
    } catch {
      throw new DownloadError(file.path);
    }
  }
}
