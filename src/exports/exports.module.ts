import { Feature } from '../platform/feature.js';
import { ExportFiles } from './export-files.service.js';
import { ExportsController, PublicExportsController } from './exports.controller.js';
import { TableExport } from './table-export.service.js';
import { TrecExport } from './trec-export.service.js';
import { TrecExportController } from './trec.controller.js';
import { WorkbookExport } from './workbook-export.service.js';

@Feature({
  controllers: [ExportsController, TrecExportController, PublicExportsController],
  providers: [ExportFiles, TableExport, TrecExport, WorkbookExport],
})
export class ExportsModule {}
