import { Feature } from '../platform/feature.js';
import { ExportsController, PublicExportsController } from './exports.controller.js';
import { ResultExports } from './result-exports.service.js';

@Feature({ controllers: [ExportsController, PublicExportsController], providers: [ResultExports] })
export class ExportsModule {}
