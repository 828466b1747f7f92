import { Injectable } from '@nestjs/common';
import { PassportSerializer, PassportStrategy } from '@nestjs/passport';
import type { Request } from 'express';
import { Strategy as Bearer } from 'passport-http-bearer';
import { Strategy as Local } from 'passport-local';
import { DataSource } from 'typeorm';
import { parseInput } from '../platform/http/validation.js';
import { credentialsSchema } from './accounts.dto.js';
import type { User } from './user.entity.js';
import { Users } from './users.service.js';
import { findUser } from './users.store.js';

type Done<Value> = (error: unknown, value?: Value) => void;

@Injectable()
export class PasswordStrategy extends PassportStrategy(Local, 'local') {
  constructor(private readonly users: Users) {
    super({ usernameField: 'login', passReqToCallback: true });
  }

  /** Reads the body itself: the strategy would also take a password from the address, which gets logged. */
  validate(request: Request): Promise<User> {
    return this.users.authenticate(parseInput(credentialsSchema, request.body), request.ip ?? '');
  }
}

@Injectable()
export class TokenStrategy extends PassportStrategy(Bearer, 'bearer') {
  constructor(private readonly users: Users) {
    super();
  }

  validate(token: string): Promise<User | null> {
    return this.users.ownerOfToken(token);
  }
}

@Injectable()
export class LoginSerializer extends PassportSerializer {
  constructor(private readonly dataSource: DataSource) {
    super();
  }

  serializeUser(user: User, done: Done<string>): void {
    done(null, user.id);
  }

  deserializeUser(id: string, done: Done<User | null>): void {
    findUser(this.dataSource.manager, id).then((user) => done(null, user), done);
  }
}
