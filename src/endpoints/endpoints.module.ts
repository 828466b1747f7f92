import { Feature } from '../platform/feature.js';
import { EndpointsController } from './endpoints.controller.js';
import { Endpoints } from './endpoints.service.js';

@Feature({ controllers: [EndpointsController], providers: [Endpoints] })
export class EndpointsModule {}
