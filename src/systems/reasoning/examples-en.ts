import type { Examples } from './example.js';
import { WORDS } from './words.js';

export const ENGLISH: Examples = {
  questions: [
    {
      question: 'Which river flows through the city where Gregor Mendel was abbot?',
      steps: [
        {
          thought: 'I need the city of Mendel’s abbey first.',
          action: 'Search[Gregor Mendel]',
          observation: 'Gregor Mendel studied heredity in peas. In 1868 he became abbot of St Thomas’s Abbey in Brno.',
        },
        {
          thought: 'The city is Brno. Now I need its river.',
          action: 'Search[Brno]',
          observation: 'Brno is the largest city of Moravia. It stands on the Svratka.',
        },
      ],
      conclusion: 'Brno stands on the Svratka.',
      reasoning: 'Mendel was abbot in Brno. Brno stands on the Svratka.',
      answer: 'the Svratka',
    },
    {
      question: 'In what year did the composer of Peer Gynt die?',
      steps: [
        {
          thought: 'I need the composer of Peer Gynt.',
          action: 'Search[composer of Peer Gynt]',
          observation: WORDS.en.notFound('composer of Peer Gynt', ['[Edvard Grieg]', '[Henrik Ibsen]']),
        },
        {
          thought: 'Ibsen wrote the play, so I try Grieg.',
          action: 'Search[Edvard Grieg]',
          observation: 'Edvard Grieg was a Norwegian composer. He wrote the music of Peer Gynt.',
        },
        {
          thought: 'He is the composer. I need his death.',
          action: 'Lookup[died]',
          observation: '(1/1) He died in Bergen in 1907.',
        },
      ],
      conclusion: 'Grieg died in 1907.',
      reasoning: 'Edvard Grieg composed Peer Gynt. Grieg died in 1907.',
      answer: '1907',
    },
    {
      question: 'Which opened first, the Kiel Canal or the Corinth Canal?',
      steps: [
        {
          thought: 'I need the year of each canal.',
          action: 'Search[Kiel Canal]',
          observation: 'The Kiel Canal joins the North Sea to the Baltic. It opened in 1895.',
        },
        {
          thought: 'Kiel opened in 1895. Now the other.',
          action: 'Search[Corinth Canal]',
          observation: 'The Corinth Canal cuts through a Greek isthmus. Ships have used it since 1893.',
        },
      ],
      conclusion: '1893 is before 1895.',
      reasoning: 'The Kiel Canal opened in 1895, and the Corinth Canal in 1893, which is earlier.',
      answer: 'the Corinth Canal',
    },
    {
      question: 'Are Lake Taupo and Lake Wanaka on the same island?',
      steps: [
        {
          thought: 'I need the island of each lake.',
          action: 'Search[Lake Taupo]',
          observation: 'Lake Taupo fills a caldera on the North Island of New Zealand.',
        },
        {
          thought: 'Taupo is on the North Island. Now Wanaka.',
          action: 'Search[Lake Wanaka]',
          observation: 'Lake Wanaka lies in Otago, on the South Island.',
        },
      ],
      conclusion: 'The islands differ.',
      reasoning: 'Lake Taupo is on the North Island of New Zealand. Lake Wanaka is on the South Island.',
      answer: 'no',
    },
    {
      question: 'What is the currency of the country whose capital is Paramaribo?',
      steps: [
        {
          thought: 'I need the country first.',
          action: 'Search[Paramaribo]',
          observation: 'Paramaribo is the capital of Suriname.',
        },
        {
          thought: 'The country is Suriname.',
          action: 'Search[Suriname]',
          observation: 'Suriname is a country on the north coast of South America.',
        },
        {
          thought: 'This does not give the currency.',
          action: 'Lookup[currency]',
          observation: '(1/1) Its currency has been the Surinamese dollar since 2004.',
        },
      ],
      conclusion: 'It is the Surinamese dollar.',
      reasoning: 'Paramaribo is the capital of Suriname. Suriname uses the Surinamese dollar.',
      answer: 'the Surinamese dollar',
    },
    {
      question: 'Who designed the ship that took Amundsen to Antarctica?',
      steps: [
        {
          thought: 'I need the name of the ship.',
          action: 'Search[Roald Amundsen]',
          observation: 'Roald Amundsen was a polar explorer. In 1910 he sailed for Antarctica on the Fram.',
        },
        {
          thought: 'The ship is the Fram. I need its designer.',
          action: 'Search[Fram]',
          observation: 'The Fram is a wooden ship made to withstand ice. Colin Archer designed it.',
        },
      ],
      conclusion: 'Colin Archer designed the Fram.',
      reasoning: 'Amundsen sailed to Antarctica on the Fram. Colin Archer designed the Fram.',
      answer: 'Colin Archer',
    },
  ],
  claims: [
    {
      question: 'The okapi is a relative of the giraffe.',
      steps: [
        {
          thought: 'I need the okapi’s family.',
          action: 'Search[Okapi]',
          observation: 'The okapi lives in the forests of the Congo. It belongs to the giraffe family.',
        },
      ],
      conclusion: 'It is of the same family, so the claim holds.',
      reasoning: 'The okapi belongs to the giraffe family, so the claim holds.',
      answer: 'SUPPORTS',
    },
    {
      question: 'Tove Jansson was born in Oslo.',
      steps: [
        {
          thought: 'I need her birthplace.',
          action: 'Search[Tove Jansson]',
          observation: 'Tove Jansson was a writer and painter. She created the Moomins.',
        },
        {
          thought: 'This does not say where she was born.',
          action: 'Lookup[born]',
          observation: '(1/1) She was born in Helsinki in 1914.',
        },
      ],
      conclusion: 'She was born in Helsinki, so the claim is false.',
      reasoning: 'Tove Jansson was born in Helsinki, not in Oslo.',
      answer: 'REFUTES',
    },
    {
      question: 'Anders Celsius disliked cats.',
      steps: [
        {
          thought: 'I need what is known of Celsius.',
          action: 'Search[Anders Celsius]',
          observation: 'Anders Celsius was a Swedish astronomer. He proposed a scale of temperature.',
        },
        {
          thought: 'This says nothing of cats.',
          action: 'Lookup[cats]',
          observation: WORDS.en.noMore('cats'),
        },
      ],
      conclusion: 'Nothing confirms or denies the claim.',
      reasoning: 'Celsius was an astronomer. I know nothing of what he thought of cats.',
      answer: 'NOT ENOUGH INFO',
    },
  ],
};
