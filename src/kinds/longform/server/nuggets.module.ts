import { Module } from '@nestjs/common';
import { Members } from '../../../campaigns/people/members.service.js';
import { Tasks } from '../../../campaigns/tasks.service.js';
import { Overview } from '../../../overview/overview.service.js';
import { Questions } from '../../../questions/questions.service.js';
import { NuggetAccess } from './nugget-access.service.js';
import { weighNuggetChanges } from './nugget-consequences.js';
import { NuggetDrafter } from './nugget-drafter.service.js';
import { NuggetDraftsController } from './nugget-drafts.controller.js';
import { NuggetEditor } from './nugget-editor.service.js';
import { tasksRead } from './nugget-readers.store.js';
import { addNuggetSteps } from './nugget-steps.js';
import { NuggetsController } from './nuggets.controller.js';

@Module({
  controllers: [NuggetsController, NuggetDraftsController],
  providers: [NuggetAccess, NuggetEditor, NuggetDrafter],
})
export class NuggetsModule {
  constructor(questions: Questions, tasks: Tasks, members: Members, overview: Overview) {
    questions.changing.listen((manager, changes) => weighNuggetChanges(manager, changes, tasks));
    members.joiningTeam.listen(async (manager, event) => {
      const titles = await tasksRead(manager, event);
      event.judged.push(...titles.filter((title) => !event.judged.includes(title)));
    });
    overview.listingSteps.listen(addNuggetSteps);
  }
}
