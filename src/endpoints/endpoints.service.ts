import { Injectable } from '@nestjs/common';
import { DataSource, type EntityManager } from 'typeorm';
import type { TaskScope } from '../campaigns/scope.js';
import type { Localized } from '../evaluation/language.js';
import { quoteEn, quoteFr } from '../formats/messages/catalog.js';
import type { Caps } from '../models/budget.js';
import { type ClientOptions, type Estimate, ModelClient } from '../models/client.js';
import { Gate } from '../models/gate.js';
import type { ModelError } from '../models/model-error.js';
import { hasSent, type Sending, type Sent, type SetCaps, willSend } from '../models/wording.js';
import { audit } from '../platform/audit.js';
import { Config } from '../platform/config.js';
import { Consent } from '../platform/consent.js';
import type { NamedEndpoint } from '../platform/endpoint-settings.js';
import { Refusal } from '../platform/refusal.js';
import type { EndpointsDto } from './endpoints.dto.js';
import { repliesOf } from './model-replies.store.js';

export interface ModelChoice {
  endpoint: string;
  model: string;
  confirm?: boolean;
}

/** An organizer's confirmed choice. It holds no key, so a job's payload can carry it. */
export interface Grant {
  taskId: string;
  endpoint: string;
  model: string;
  /** The one that the organizer was shown. */
  host: string;
}

const hostOf = ({ url }: NamedEndpoint): string => new URL(url).host;

function lower(asked: number | undefined, allowed: number | undefined): number | undefined {
  return asked === undefined || allowed === undefined ? (asked ?? allowed) : Math.min(asked, allowed);
}

/** For a route or a job that a model's failure ends. */
export const refusalOf = ({ code, text }: ModelError): Refusal => new Refusal(409, `model-${code}`, text);

/** The only way in which the server calls a model: at an endpoint that the operator named, once an organizer has confirmed. */
@Injectable()
export class Endpoints {
  private readonly gates = new Map<string, Gate>();

  constructor(
    private readonly config: Config,
    private readonly dataSource: DataSource,
  ) {}

  list(): EndpointsDto {
    const endpoints = this.config.endpoints.map((endpoint) => ({
      name: endpoint.name,
      host: hostOf(endpoint),
      models: endpoint.models,
      maxCalls: endpoint.maxCalls ?? null,
      maxTokens: endpoint.maxTokens ?? null,
    }));
    return { endpoints };
  }

  /** Throws unless the choice is confirmed, then audits it. `notes` join the question: an estimate, for one. */
  async authorize(
    manager: EntityManager,
    scope: TaskScope,
    { endpoint, model, confirm = false }: ModelChoice,
    sent: readonly Sent[],
    notes: readonly Localized[] = [],
  ): Promise<Grant> {
    const host = hostOf(this.find(endpoint, model));
    const sending = { endpoint: `${endpoint} (${host})`, model, sent };
    const consent = new Consent(confirm);
    consent.ask(willSend(sending));
    if (!scope.timeline.questionsReleased) {
      consent.tell({ en: 'The questions are not released yet.', fr: 'Les questions ne sont pas encore diffusées.' });
    }
    for (const note of notes) consent.tell(note);
    consent.settle();
    await audit(manager, scope, 'download', hasSent(sending));
    return { taskId: scope.task.id, endpoint, model, host };
  }

  /** The lower of the organizer's caps and the operator's. */
  capsOn(request: ModelChoice & Caps): SetCaps {
    const allowed = this.find(request.endpoint, request.model);
    return {
      maxCalls: lower(request.maxCalls, allowed.maxCalls) ?? null,
      maxTokens: lower(request.maxTokens, allowed.maxTokens) ?? null,
    };
  }

  /** Calls nothing, so it needs no confirmation. */
  estimate(taskId: string, choice: ModelChoice, requests: Parameters<ModelClient['estimate']>[0]): Promise<Estimate> {
    return this.estimator(taskId, choice).estimate(requests);
  }

  /** A client that reads the task's cache, and can make no call. */
  estimator(taskId: string, choice: ModelChoice): ModelClient {
    const host = hostOf(this.find(choice.endpoint, choice.model));
    return this.client({ ...choice, taskId, host }, { maxCalls: 0 });
  }

  /** For one piece of work, outside any transaction. In the background thread, all clients share the endpoint's pace. */
  client(grant: Grant, options: Caps & Pick<ClientOptions, 'signal' | 'retries'> = {}): ModelClient {
    const endpoint = this.find(grant.endpoint, grant.model);
    if (hostOf(endpoint) !== grant.host) {
      throw new Refusal(409, 'endpoint-moved', {
        en: `The endpoint ${endpoint.name} has changed its address since this was confirmed. Start it again.`,
        fr: `Le service ${endpoint.name} a changé d’adresse depuis la confirmation. Recommencez.`,
      });
    }
    const gate = this.gates.get(endpoint.name) ?? new Gate(endpoint);
    this.gates.set(endpoint.name, gate);
    return new ModelClient({
      ...options,
      endpoint,
      gate,
      cache: repliesOf(this.dataSource.manager, grant.taskId),
      model: grant.model,
      timeoutSeconds: endpoint.timeoutSeconds,
      maxCalls: lower(options.maxCalls, endpoint.maxCalls),
      maxTokens: lower(options.maxTokens, endpoint.maxTokens),
    });
  }

  /** A command's own sending, which the server has no part in. */
  async record(scope: TaskScope, sending: Sending): Promise<void> {
    const { en, fr } = hasSent(sending);
    const what = { en: `${en}, from a command`, fr: `${fr}, depuis une commande` };
    await audit(this.dataSource.manager, scope, 'download', what);
  }

  private find(name: string, model: string): NamedEndpoint {
    const endpoint = this.config.endpoints.find((one) => one.name === name && one.models.includes(model));
    if (endpoint) return endpoint;
    throw new Refusal(422, 'unknown-endpoint', {
      en: `The server’s operator has named no endpoint ${quoteEn(name)} with the model ${quoteEn(model)}.`,
      fr: `L’exploitant du serveur n’a déclaré aucun service ${quoteFr(name)} avec le modèle ${quoteFr(model)}.`,
    });
  }
}
