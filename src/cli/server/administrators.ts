import { recoverAdministrator, revokeAdministrator } from '../../accounts/administrators.js';
import { Refusal } from '../../platform/refusal.js';
import { CliRefusal, printLines, tell } from '../output.js';
import { unwrap } from '../remote/client.js';
import { DEFAULT_URL } from '../remote/stored-login.js';
import { type DataOptions, reachDatabase } from './reach-database.js';

function asCommandRefusal(error: unknown): never {
  throw error instanceof Refusal ? new CliRefusal(error.text) : error;
}

export async function recover(given: string | undefined, options: DataOptions & { grant?: boolean }): Promise<void> {
  const body = { login: given, grant: options.grant };
  const { login, link } = await reachDatabase(options, {
    async direct(dataSource, config) {
      const recovered = await dataSource.transaction((manager) => recoverAdministrator(manager, body));
      config.publicUrl ||= DEFAULT_URL;
      return { login: recovered.login, link: config.linkTo('reset', recovered.token) };
    },
    throughServer: (api) => unwrap(api.POST('/api/administrator-recovery', { body })),
  }).catch(asCommandRefusal);
  tell({
    en: `Open this link within a day, with the server running, to choose the password of "${login}":`,
    fr: `Ouvrez ce lien dans la journée, le serveur étant en marche, pour choisir le mot de passe de « ${login} » :`,
  });
  printLines(link);
}

export async function revoke(login: string, options: DataOptions): Promise<void> {
  await reachDatabase<unknown>(options, {
    direct: (dataSource) => dataSource.transaction((manager) => revokeAdministrator(manager, login)),
    throughServer: (api) => unwrap(api.POST('/api/administrator-revocation', { body: { login } })),
  }).catch(asCommandRefusal);
  tell({
    en: `"${login}" is no longer an administrator, and keeps its roles in campaigns.`,
    fr: `« ${login} » n’est plus administrateur, et garde ses rôles dans les campagnes.`,
  });
}
