import type { Examples } from './example.js';
import { WORDS } from './words.js';

export const FRENCH: Examples = {
  questions: [
    {
      question: 'Quelle rivière traverse la ville où Gregor Mendel fut abbé ?',
      steps: [
        {
          thought: 'Il me faut d’abord la ville de son abbaye.',
          action: 'Search[Gregor Mendel]',
          observation:
            'Gregor Mendel a étudié l’hérédité chez le pois. En 1868, il devient abbé de Saint-Thomas, à Brno.',
        },
        {
          thought: 'La ville est Brno. Il me faut sa rivière.',
          action: 'Search[Brno]',
          observation: 'Brno est la plus grande ville de Moravie. Elle est bâtie sur la Svratka.',
        },
      ],
      conclusion: 'Brno est sur la Svratka.',
      reasoning: 'Mendel fut abbé à Brno. Brno est bâtie sur la Svratka.',
      answer: 'la Svratka',
    },
    {
      question: 'En quelle année est mort le compositeur de Peer Gynt ?',
      steps: [
        {
          thought: 'Il me faut le compositeur de Peer Gynt.',
          action: 'Search[compositeur de Peer Gynt]',
          observation: WORDS.fr.notFound('compositeur de Peer Gynt', ['[Edvard Grieg]', '[Henrik Ibsen]']),
        },
        {
          thought: 'Ibsen a écrit la pièce. J’essaie Grieg.',
          action: 'Search[Edvard Grieg]',
          observation: 'Edvard Grieg est un compositeur norvégien. Il a écrit la musique de Peer Gynt.',
        },
        {
          thought: 'C’est bien lui. Il me faut sa mort.',
          action: 'Lookup[mort]',
          observation: '(1/1) Il est mort à Bergen en 1907.',
        },
      ],
      conclusion: 'Grieg est mort en 1907.',
      reasoning: 'Edvard Grieg a composé Peer Gynt. Grieg est mort en 1907.',
      answer: '1907',
    },
    {
      question: 'Lequel a ouvert le premier, le canal de Kiel ou le canal de Corinthe ?',
      steps: [
        {
          thought: 'Il me faut l’année de chaque canal.',
          action: 'Search[Canal de Kiel]',
          observation: 'Le canal de Kiel relie la mer du Nord à la Baltique. Il a ouvert en 1895.',
        },
        {
          thought: 'Kiel a ouvert en 1895. Passons à l’autre.',
          action: 'Search[Canal de Corinthe]',
          observation: 'Le canal de Corinthe perce un isthme grec. Les navires l’empruntent depuis 1893.',
        },
      ],
      conclusion: '1893 précède 1895.',
      reasoning: 'Le canal de Kiel a ouvert en 1895, et celui de Corinthe en 1893, donc avant.',
      answer: 'le canal de Corinthe',
    },
    {
      question: 'Le lac Taupo et le lac Wanaka sont-ils sur la même île ?',
      steps: [
        {
          thought: 'Il me faut l’île de chaque lac.',
          action: 'Search[Lac Taupo]',
          observation: 'Le lac Taupo occupe une caldeira de l’île du Nord, en Nouvelle-Zélande.',
        },
        {
          thought: 'Taupo est sur l’île du Nord. Passons à Wanaka.',
          action: 'Search[Lac Wanaka]',
          observation: 'Le lac Wanaka se trouve dans l’Otago, sur l’île du Sud.',
        },
      ],
      conclusion: 'Les îles diffèrent.',
      reasoning: 'Le lac Taupo est sur l’île du Nord de la Nouvelle-Zélande. Le lac Wanaka est sur l’île du Sud.',
      answer: 'non',
    },
    {
      question: 'Quelle est la monnaie du pays dont la capitale est Paramaribo ?',
      steps: [
        {
          thought: 'Il me faut d’abord le pays.',
          action: 'Search[Paramaribo]',
          observation: 'Paramaribo est la capitale du Suriname.',
        },
        {
          thought: 'Le pays est le Suriname.',
          action: 'Search[Suriname]',
          observation: 'Le Suriname est un pays de la côte nord de l’Amérique du Sud.',
        },
        {
          thought: 'La monnaie n’est pas indiquée.',
          action: 'Lookup[monnaie]',
          observation: '(1/1) Sa monnaie est le dollar surinamais depuis 2004.',
        },
      ],
      conclusion: 'C’est le dollar surinamais.',
      reasoning: 'Paramaribo est la capitale du Suriname. Ce pays emploie le dollar surinamais.',
      answer: 'le dollar surinamais',
    },
    {
      question: 'Qui a conçu le navire qui a mené Amundsen en Antarctique ?',
      steps: [
        {
          thought: 'Il me faut le nom du navire.',
          action: 'Search[Roald Amundsen]',
          observation: 'Roald Amundsen est un explorateur polaire. En 1910, il part pour l’Antarctique sur le Fram.',
        },
        {
          thought: 'Le navire est le Fram. Il me faut son concepteur.',
          action: 'Search[Fram]',
          observation: 'Le Fram est un navire en bois fait pour résister aux glaces. Colin Archer l’a conçu.',
        },
      ],
      conclusion: 'Colin Archer a conçu le Fram.',
      reasoning: 'Amundsen a gagné l’Antarctique sur le Fram. Colin Archer a conçu le Fram.',
      answer: 'Colin Archer',
    },
  ],
  claims: [
    {
      question: 'L’okapi est un parent de la girafe.',
      steps: [
        {
          thought: 'Il me faut la famille de l’okapi.',
          action: 'Search[Okapi]',
          observation: 'L’okapi vit dans les forêts du Congo. Il appartient à la famille de la girafe.',
        },
      ],
      conclusion: 'Il est de la même famille, donc l’affirmation est vraie.',
      reasoning: 'L’okapi appartient à la famille de la girafe, donc l’affirmation est vraie.',
      answer: 'SUPPORTS',
    },
    {
      question: 'Tove Jansson est née à Oslo.',
      steps: [
        {
          thought: 'Il me faut son lieu de naissance.',
          action: 'Search[Tove Jansson]',
          observation: 'Tove Jansson est une écrivaine et peintre. Elle a créé les Moumines.',
        },
        {
          thought: 'Sa naissance n’est pas indiquée.',
          action: 'Lookup[née à]',
          observation: '(1/1) Elle est née à Helsinki en 1914.',
        },
      ],
      conclusion: 'Elle est née à Helsinki, donc l’affirmation est fausse.',
      reasoning: 'Tove Jansson est née à Helsinki, et non à Oslo.',
      answer: 'REFUTES',
    },
    {
      question: 'Anders Celsius n’aimait pas les chats.',
      steps: [
        {
          thought: 'Il me faut ce que l’on sait de Celsius.',
          action: 'Search[Anders Celsius]',
          observation: 'Anders Celsius est un astronome suédois. Il a proposé une échelle de température.',
        },
        {
          thought: 'Rien n’est dit des chats.',
          action: 'Lookup[chats]',
          observation: WORDS.fr.noMore('chats'),
        },
      ],
      conclusion: 'Rien ne confirme ni ne dément l’affirmation.',
      reasoning: 'Celsius était astronome. J’ignore ce qu’il pensait des chats.',
      answer: 'NOT ENOUGH INFO',
    },
  ],
};
