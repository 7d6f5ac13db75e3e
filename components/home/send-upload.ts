import { UNREACHABLE, messageOf } from "../api";

/** Resolves with the new run's id. Only XMLHttpRequest reports how much of a body has been sent. */
export function sendUpload(form: FormData, onProgress: (fraction: number) => void): Promise<string> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.upload.onprogress = ({ loaded, total }) => onProgress(total > 0 ? loaded / total : 0);
    request.upload.onload = () => onProgress(1);
    request.onerror = () => reject(new Error(UNREACHABLE));
    request.onload = () => {
      if (request.status === 201) resolve((JSON.parse(request.responseText) as { id: string }).id);
      else reject(new Error(messageOf(request.responseText, request.status)));
    };
    request.open("POST", "/api/v1/runs");
    request.send(form);
  });
}
