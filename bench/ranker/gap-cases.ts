/** Questions over a bundle, model-written and model-labelled. Many of the open ones name the bundle's own subject. */
export type GapCases = Record<string, { answered: string[]; open: string[] }>;

export const DEVELOPMENT: GapCases = {
  'cases/office-fargo-expansion': {
    answered: [
      'Where do vendors park?',
      'When does the new wing open?',
      'What protective gear must staff wear?',
      'Which way do we leave Receiving in a fire?',
      'When is the fourth wave of stock moved?',
      'Which gate do lorries use?',
      'When are the sprinklers tested?',
    ],
    open: [
      'What is the total cost of the Fargo expansion project?',
      'Which contractor submitted the lowest bid?',
      'Will the new wing include a robotics platform?',
      'How many square feet does the new wing add?',
      'Who is the project manager for the Fargo expansion?',
      'How many jobs will the expansion create?',
      'Will staff be paid overtime during construction?',
    ],
  },
  'briefs/ai-vendor-dpas': {
    answered: [
      'Whether they train models on our data',
      'How quickly they must tell us about a breach',
      'How long we get to push back on a new subcontractor',
      'Our right to audit them',
      'What happens to our data when we leave',
      'Can our data leave Europe?',
      'What uptime is promised?',
      'Which cookies are set on our users?',
    ],
    open: [
      'Price per seat',
      'How much cyber insurance does Mistral carry?',
      'How many employees does Berget AI have?',
      'Who is the chief executive of Perplexity?',
      'How much electricity do the models of OpenAI use?',
      'Has Mistral ever been fined by a regulator?',
    ],
  },
  'briefs/python-council-minutes': {
    answered: [
      'How did the plan to get rid of the GIL move over the year?',
      'Which other big proposals got a yes, a no or a "later"?',
      'What happened with paid staff?',
      'What did the council decide about the C API?',
      'Where were the sprints held?',
      'Was anyone disciplined?',
      'What was done about two-factor sign-in?',
    ],
    open: [
      'What salary does the Developer-in-Residence earn?',
      'How many downloads did Python 3.12 get?',
      'What did the Steering Council decide about a new logo?',
      'How many tickets were sold for PyCon?',
      'What does the Steering Council think of Julia?',
    ],
  },
  'briefs/design-meeting-transcripts': {
    answered: [
      'What did the team end up deciding to build?',
      'What got dropped and why?',
      'What are the money targets?',
      'What did the user research say?',
      'What is the case made of?',
      'How is the remote powered?',
    ],
    open: [
      'Which factory will assemble the remote control?',
      'How long is the warranty on the remote?',
      'Was a patent filed?',
      'What is the launch date in Brazil?',
    ],
  },
  'cases/deepscholar-tax-policy': {
    answered: [
      'Has machine learning designed a better tax than economists have?',
      'What drives tax evasion in simulations?',
      'Which policies reduce inequality of wealth?',
      'Can software find loopholes?',
    ],
    open: [
      'What is the rate of VAT in Hungary?',
      'Who funded the AI Economist?',
      'How many GPUs were used to train the tax policies?',
      'How should cryptocurrency be taxed?',
    ],
  },
};

/** Written with the others, and first run once the rule was settled. */
export const HELD_BACK: GapCases = {
  'briefs/dependency-automerge-rfcs': {
    answered: [
      'Should we let a bot merge them without a human looking, third-party packages included?',
      'What did they try that backfired?',
      'Where have they ended up?',
      'What guardrails should we copy?',
      'Why did GOV.UK move its CI?',
      'Did better compression make pages any faster?',
      'How long did updates wait to be merged?',
      'How many engineers followed the review guidance?',
    ],
    open: [
      'What does GOV.UK pay for its Dependabot licence?',
      'Which minister signed off on auto-merging?',
      'How many visitors does GOV.UK get from Australia?',
      'Did the union object to the bot?',
      'Which laptops are GOV.UK developers given?',
    ],
  },
  'cases/office-chai-market': {
    answered: [
      'Who are our competitors in Latin America?',
      'Where would we sell the tea?',
      'How large is the market?',
      'What could go wrong?',
      'What is in the blend?',
      'What will the campaign cost?',
      'How long does the promotion run?',
    ],
    open: [
      'What is the shelf life of Mystic Spice Premium Chai Tea?',
      'What import duty does Brazil charge on chai tea?',
      'Who founded the company?',
      'How many calories does a cup of the chai have?',
      'Which celebrity will front the promotion plan?',
      'What was last year’s profit on chai tea?',
    ],
  },
  'cases/fact-neutral-atom-processors': {
    answered: [
      'How many qubits have been trapped?',
      'How good are the two-qubit gates?',
      'How many logical qubits have been shown?',
      'What stands in the way of scaling up?',
      'How long do the qubits stay coherent?',
      'Which elements are used?',
    ],
    open: [
      'What does it cost to rent a neutral-atom computer for an hour?',
      'How much venture capital have neutral-atom firms raised?',
      'Which export controls apply to optical tweezers?',
      'What do quantum engineers earn?',
    ],
  },
  'cases/gptr-small-llm-benchmarks': {
    answered: [
      'How much memory do we need?',
      'What does hosting cost?',
      'Which models are fastest?',
      'What does GSM8K test?',
      'Which small model is best all round?',
    ],
    open: [
      'How much water did training Llama 3 consume?',
      'Has Mistral been sued over copyright?',
      'What is the revenue of Hugging Face?',
      'Who chairs the board of Stability AI?',
    ],
  },
};
