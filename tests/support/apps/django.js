// Django's admin, as `startproject` makes it, with a superuser `demo`.
import { workspace } from "../sightline.js";
import { PASSWORD, exec, freePort, installed, serve } from "./process.js";

/** Resolves to the folder for PYTHONPATH. */
export const installDjango = () => installed("django-5.2", (folder) => exec("python3", ["-m", "pip", "install", "--quiet", "--target", folder, "django==5.2.*"]));

export async function startDjango() {
  const packages = await installDjango();
  const [space, port] = [workspace(), await freePort()];
  const options = { cwd: space.dir, env: { ...process.env, PYTHONPATH: packages, DJANGO_SUPERUSER_PASSWORD: PASSWORD } };
  await exec("python3", ["-m", "django", "startproject", "shop", "."], options);
  await exec("python3", ["manage.py", "migrate"], options);
  await exec("python3", ["manage.py", "createsuperuser", "--noinput", "--username", "demo", "--email", "demo@example.com"], options);
  return serve(port, "python3", ["manage.py", "runserver", "--noreload", `127.0.0.1:${port}`], options);
}
