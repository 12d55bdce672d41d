/** A table's title, the column that names its rows, and its columns of figures, each with any description after ": ". */
interface ColumnTable {
  title: string;
  rows: string;
  columns: string;
  /** Questions that do not name a column, each with the one that it means, or with none if the table lacks it. */
  asked: Record<string, string>;
}

/** Model-written. The first half of the tables was used in development. */
export const COLUMN_TABLES: ColumnTable[] = [
  {
    title: 'apprentices',
    rows: 'Trade',
    columns:
      'Apprentice_total|Apprentice_women|Apprentice_dropouts|Apprentice_age|Median: Median earnings in the first year|Employers',
    asked: {
      'Which trade pays apprentices the most?': 'Median',
      'Which trade do apprentices quit the most?': 'Apprentice_dropouts',
      'Which trade has the most apprentices?': 'Apprentice_total',
      'Which trade injures its apprentices the most?': '',
    },
  },
  {
    title: 'airlines',
    rows: 'Carrier',
    columns: 'Flights|Passengers|Avg_delay_min|Cancelled|Bags_lost|Fare_usd|Flight_km',
    asked: {
      'Which airline is late the most?': 'Avg_delay_min',
      'Which airline charges its passengers the least?': 'Fare_usd',
      'Which airline loses the most luggage?': 'Bags_lost',
      'Which carrier flies the most people?': 'Passengers',
      'Which airline pollutes the most?': '',
    },
  },
  {
    title: 'laptops',
    rows: 'Model',
    columns: 'Price|Weight_kg|Battery_h|Screen_in|RAM_GB|Rating|Units_sold',
    asked: {
      'Which laptop is the cheapest?': 'Price',
      'Which laptop lasts longest on a charge?': 'Battery_h',
      'Which model has the most memory?': 'RAM_GB',
      'Which laptop do buyers like the most?': 'Rating',
      'Which laptop makes the least noise?': '',
    },
  },
  {
    title: 'hospitals',
    rows: 'Hospital',
    columns: 'Beds|Patients|Wait_days|Mortality_rate|Nurses|Cost_per_stay|Patient_satisfaction',
    asked: {
      'Where do patients die the most?': 'Mortality_rate',
      'Which hospital keeps patients queuing longest?': 'Wait_days',
      'Which hospital charges patients the most?': 'Cost_per_stay',
      'Which hospital has the most parking?': '',
    },
  },
  {
    title: 'stores',
    rows: 'Store',
    columns: 'Revenue|Margin_pct|Staff|Floor_m2|Footfall|Returns|Shrinkage|Rent',
    asked: {
      'Which store brings in the most money?': 'Revenue',
      'Which store employs the most people?': 'Staff',
      'Which store is the most profitable?': 'Margin_pct',
      'Which store pays its landlord the most?': 'Rent',
      'Which store uses the most electricity?': '',
    },
  },
  {
    title: 'countries',
    rows: 'Country',
    columns: 'Population|GDP_per_capita|Life_expectancy|Area_km2|CO2_tonnes|Literacy|Unemployment',
    asked: {
      'Where do people live longest?': 'Life_expectancy',
      'Which country has the most people?': 'Population',
      'Which country pollutes the most?': 'CO2_tonnes',
      'Where are the most people out of work?': 'Unemployment',
      'Which country gets the most rain?': '',
    },
  },
  {
    title: 'schools',
    rows: 'School',
    columns: 'Pupils|Pupil_absence|Teachers|Teacher_salary|Exam_score|Fees|Pupil_exclusions',
    asked: {
      'Which school pays its teachers the most?': 'Teacher_salary',
      'Which school costs parents the least?': 'Fees',
      'Where do pupils miss the most lessons?': 'Pupil_absence',
      'Where do pupils get the highest grades?': 'Exam_score',
      'Which school has the longest holidays?': '',
    },
  },
  {
    title: 'cars',
    rows: 'Car',
    columns: 'mpg|hp: Engine power|wt: Weight of the car|msrp: List price|recalls|seats|top_speed',
    asked: {
      'Which car is the most expensive?': 'msrp',
      'Which car uses the least fuel?': 'mpg',
      'Which car carries the most people?': 'seats',
      'Which car is the most powerful?': 'hp',
      'Which car has the longest warranty?': '',
    },
  },
  {
    title: 'films',
    rows: 'Film',
    columns: 'Budget|Box_office|Runtime_min|Critic_score|Awards|Screens',
    asked: {
      'Which film cost the most to make?': 'Budget',
      'Which film earned the most?': 'Box_office',
      'Which film is the longest?': 'Runtime_min',
      'Which film won the most prizes?': 'Awards',
      'Which film has the most actors?': '',
    },
  },
  {
    title: 'support-teams',
    rows: 'Team',
    columns: 'Agents|Agent_turnover|Tickets_closed|First_reply_min|Customer_rating|Customers|Overtime_h',
    asked: {
      'Which team takes longest to answer customers?': 'First_reply_min',
      'Which team do customers like the least?': 'Customer_rating',
      'Which team loses the most agents?': 'Agent_turnover',
      'Which team solves the most cases?': 'Tickets_closed',
      'Which team speaks the most languages?': '',
    },
  },
];
