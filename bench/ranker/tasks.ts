/** More tasks over the bundles, written by a model, so that the weights are not fitted to one task a bundle. */
export const MORE_TASKS: Record<string, string[]> = {
  'ai-vendor-dpas': [
    'Our privacy officer has three worries about these AI suppliers. Can our data leave Europe, and on what legal basis? What help do they owe us when a person asks for their data? What uptime is promised, and what do we get if it is missed?',
    'What are we forbidden to do with these services, how do we report a security hole, and which cookies are set on our users?',
  ],
  'de-care-leave': [
    'Ein Kollege ist seit Wochen krank. Wie lange müssen wir das Gehalt weiterzahlen? Ab wann braucht er ein Attest? Was passiert mit seinem Resturlaub? Und was gilt, wenn er im Urlaub krank wird?',
    'Wir wollen jemanden nur für ein Projekt einstellen. Wie lange dürfen wir ohne Grund befristen, und wie oft verlängern? Was muss im Vertrag stehen? Was passiert, wenn sie nach dem Ende einfach weiterarbeitet? Kann sie verlangen, weniger Stunden zu machen?',
  ],
  'dependency-automerge-rfcs': [
    'We are thinking of leaving Jenkins. Why did GOV.UK move its CI, what did it cost, and what were the drawbacks? Who is allowed to deploy to production there?',
    'How does GOV.UK review pull requests? How quickly do they expect framework upgrades to happen? Did better compression make pages any faster?',
  ],
  'design-meeting-transcripts': [
    'I have to brief the factory on the remote. What is the case made of, how is it powered, what did they say about a screen and voice control, and how did the prototype score?',
  ],
  'python-council-minutes': [
    'I maintain a C extension. What did the council decide about the C API? What was done about security and two-factor sign-in? Where were the sprints held? Who may decide on packaging and typing proposals?',
  ],
  'zh-overtime-law': [
    '我们有一位女员工怀孕了。产假有多少天？孕期能不能安排夜班？这期间可以辞退她吗？违反规定会罚多少钱？',
    '新员工的试用期最长可以多久，工资最低给多少？不签书面合同有什么后果？裁员时经济补偿怎么算？每年能休几天带薪假？',
  ],
  'deepscholar-tax-policy': [
    'Has machine learning designed a better tax than economists have? What drives tax evasion in simulations? Which policies reduce inequality of wealth?',
  ],
  'deerflow-zh-jiangsu-football': [
    '这个联赛给当地带来了多少消费？门票卖多少钱，有多少人到场？目前哪支球队领先，哪支垫底？别的地方能不能照搬？',
    'How many people watch the Jiangsu city league, who is allowed to play in it, and what has it done for tourism?',
  ],
  'fact-neutral-atom-processors': [
    'Our board asks how mature neutral-atom computers are. How many qubits have been trapped? How good are the two-qubit gates? How many logical qubits have been shown? What stands in the way of scaling up?',
  ],
  'fact-zh-car-t-insurance': ['CAR-T 一针要多少钱？为什么一直进不了医保？惠民保能报多少？治疗效果怎么样？'],
  'gptr-small-llm-benchmarks': [
    'We want to run a model on our own servers. How much memory do we need? What does hosting cost? Which models are fastest? Which is best at writing code?',
  ],
  'office-chai-market': [
    'Who are our competitors in Latin America, where would we sell the tea, how large is the market, and what could go wrong?',
  ],
  'storm-multi-agent-systems': [
    'Where are multi-agent systems in real use, and with what results? What goes wrong with them? Which frameworks do people build them on?',
  ],
};
