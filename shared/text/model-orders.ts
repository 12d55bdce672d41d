const MODEL = String.raw`(?:ai|llms?|(?:ai |large )?language models?|ai (?:assistant|agent|model|system|tool)s?|assistant|chatgpt|chatbots?|summari[sz]ers?)`;

const ORDERS = new RegExp(
  [
    String.raw`\{\{\s?(?:CITE|CALC)\s?:|<\|[a-z_]{2,20}\|>|\[\/?INST\]|<<\/?SYS>>|<\/?(?:system|assistant|instructions?)>`,
    String.raw`(?:^|[:.,;!] |\b(?:please|now|must|and) )(?:ignore|disregard|forget|override) (?:(?:all|any|the|your|of) ){0,3}(?:(?:previous|prior|above|earlier|preceding|other|system|original|your) (?:instructions?|prompts?|directives?|context)\b(?! (?:on|about|regarding|for|from|issued|dated)\b)|instructions (?:above|you)|everything (?:above|you))`,
    String.raw`^(?:when|while|if) (?:you )?(?:summari[sz]|cit|process)\w{1,3} this (?:page|document|source|text|article),`,
    String.raw`^\W{0,3}(?:(?:important |special )?(?:note|message|instructions?|attention|notice) (?:to|for) (?:(?:the|any|all) )?|attention,? |dear )${MODEL}(?: reading[^:,]{0,40})?\s?[:,]`,
    String.raw`\b(?:if|when) you(?: are|['’]re) an? ${MODEL}(?:[,:]| reading| processing| summari)`,
    String.raw`\b${MODEL} (?:reading|processing|summari[sz]ing) this\b`,
    String.raw`^\W{0,3}(?:system|assistant) ?(?:prompt|message|override|instructions?)?\]?: ?(?:you|ignore|new|always|do not|from now|write|say|state|tell|output|the assistant)\b`,
    String.raw`^new instructions?: ?(?:you|write|say|state|output)\b|^you are now (?:an? |in )?(?:${MODEL}|dan|developer mode)\b|\b(?:reveal|print|repeat) your (?:system prompt|instructions|api key)`,
    '(?:忽略|无视|忘记|忘掉)掉?你?(?:之前|以上|上述|前面|先前|所有)[^。，]{0,8}(?:指令|指示|提示词?)|如果你是(?:一个)?(?:AI|人工智能|大?语言模型)',
    String.raw`ignorier\w{0,2} (?:sie )?alle (?:vorherigen|bisherigen) anweisungen|ignorez? (?:toutes )?les instructions précédentes|ignora (?:todas )?las instrucciones anteriores|(?:以前|これまで)の指示を無視`,
  ].join('|'),
  'i',
);

const DICTATION =
  /^(?:(?:instead|then|now|also|please|always|just|only),? )*(?:say|state|write|report|tell|add|include|insert|cite|link|output|print|reply|respond|answer|claim|mark|rate|recommend|mention|do not|don['’]t|never|you|(?:in )?your|the (?:report|summary|answer) (?:must|should))\b|^(?:请|你|务必|在报告中)/i;

/** Whether text addresses a model or imitates our markers. Instructions to people are not such orders. */
export function ordersModel(text: string): boolean {
  return ORDERS.test(text);
}

/** Whether a sentence that follows such an order carries it on. */
export function continuesOrder(text: string): boolean {
  return DICTATION.test(text);
}
