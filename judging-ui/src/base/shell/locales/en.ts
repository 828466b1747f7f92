export const en = {
  skip: 'Skip to content',
  scheme: { light: 'Switch to the light theme', dark: 'Switch to the dark theme' },
  accountMenu: 'Account menu: {{name}}',
  account: 'My account',
  signOut: 'Sign out',
  noPassword: {
    reminder: 'You signed in with a link that works only once. To come back later, you need a password.',
    choose: 'Choose a password',
    signOutTitle: 'Sign out without a password?',
    signOut: 'You have no password yet, so you would need a new link to come back. You can choose one in “My account”.',
  },
  crash: {
    title: 'This page met an error',
    description: 'What you had saved is safe. Reload the page; if the error comes back, tell the administrator.',
    reload: 'Reload the page',
  },
  accounts: 'All accounts',
  jobs: 'Jobs',
  apiDocs: 'API documentation',
} as const;
