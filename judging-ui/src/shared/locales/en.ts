export const en = {
  loading: 'Loading…',
  retry: 'Try again',
  consent: { title: 'Before you go on', confirm: 'Do it anyway' },
  cancel: 'Cancel',
  close: 'Close',
  copy: 'Copy',
  copied: 'Copied',
  copyByHand: 'The text is selected: copy it with your keyboard or menu.',
  breadcrumbs: 'Breadcrumbs',
  campaignTime: '{{time}} in the campaign’s time zone',
  roles: { organizer: 'Organizer', participant: 'Participant', judge: 'Judge', adjudicator: 'Adjudicator' },
  errors: {
    network: 'The server cannot be reached. Check your connection and try again.',
    status: 'The server gave an unexpected answer (HTTP {{status}}). Try again in a moment.',
    unexpected: 'Something went wrong. Reload the page and try again.',
    stale: 'This page could not be refreshed, and may be out of date.',
  },
  notFound: {
    title: 'Page not found',
    description: 'This address leads nowhere, or to something that your account cannot see.',
    home: 'Go to the home page',
  },
} as const;
