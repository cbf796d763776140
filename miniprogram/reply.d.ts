// Written by `python -m tools.reply_types`. Do not edit.

interface Reply {
  success: boolean;
  sessionId: string;
  message: string;
  intent: 'search' | 'more' | 'cheaper' | 'detail' | 'compare' | 'shade_match' | 'buy' | 'order_status' | 'change_address' | 'cancel_order' | 'return' | 'faq' | 'advice' | 'human' | 'reset' | 'smalltalk' | 'out_of_scope';
  slots: Record<string, any>;
  products: Card[];
  buttons: Button[];
  needs: Button[];
  trace: Summary;
  shopName?: string;
  staff?: boolean;
  figures?: Figures;
  detail?: ProductPage;
  shelf?: Shelf;
  routine?: Routine;
  questions?: Row[];
  table?: Table;
  shades?: Shade[];
  profile?: ProfileLabels;
  aiGenerated?: boolean;
  erased?: boolean;
  placed?: string;
  placedEarlier?: string;
  notice?: string;
  support?: Support;
  quiet?: boolean;
  templates?: Record<string, string>;
  form?: Blanks;
  returnAddress?: string;
  tracking?: Tracking;
  cart?: Cart;
  checkout?: Checkout;
  addressForm?: AddressForm;
  returnForm?: ReturnForm;
  change?: Change;
  order?: HerOrder;
  orders?: HerOrder[];
  payCall?: PayCallView;
}

interface Row {
  label: string;
  value: string;
}

interface Figures {
  title: string;
  rows: Row[];
}

interface ContactCard {
  title: string;
  path: string;
}

interface Opens {
  type: 'contact' | 'address' | 'page' | 'pay' | 'receipt';
  path?: string;
  orderNo?: string;
  card?: ContactCard;
  transactionId?: string;
}

interface Button {
  label: string;
  tap: Tap;
  open?: Opens;
  subscribe?: 'reply' | 'refund' | 'restock';
}

interface Estimate {
  price: number;
  how: string;
}

interface FormerPrice {
  basis: string;
  price: number;
}

interface SkuOffer {
  id: string;
  name: string;
  color: string;
  image: string;
  price: number;
  inStock: boolean;
  buy: Button;
  estimate?: Estimate;
  former?: FormerPrice;
}

interface ProductPage {
  description: string;
  facts: Row[];
  skus: SkuOffer[];
  selectedSkuId: string;
  images: string[];
  label: Row[];
  offers: Row[];
}

interface Aisle {
  value: string;
  label: string;
  count: number;
}

interface Swatch {
  name: string;
  color: string;
}

interface Card {
  id: string;
  name: string;
  brand: string;
  price: number;
  priceVaries: boolean;
  reason: string;
  category: string;
  image: string;
  size: string;
  swatches: Swatch[];
  shadeCount: number;
  unconfirmed: string[];
  tap: Tap;
  offers: string[];
}

interface Shelf {
  aisles: Aisle[];
  products: Card[];
  total: number;
}

interface RoutineStep {
  step: string;
  productId: string;
  skuId: string;
  price: number;
  when: string;
  option: string;
  swap: Button;
  drop: Button;
}

interface Routine {
  steps: RoutineStep[];
  total: number;
}

interface Column {
  id: string;
  name: string;
  best: boolean;
}

interface TableRow {
  label: string;
  values: string[];
  same: boolean;
}

interface Table {
  columns: Column[];
  rows: TableRow[];
}

interface Shade {
  productId: string;
  skuId: string;
  name: string;
  color: string;
  note: string;
  best: boolean;
}

interface ProfileLabels {
  labels: string[];
}

interface StaffMessage {
  id: string;
  text: string;
  at: string;
}

interface Support {
  state: 'talking' | 'waiting' | 'open' | 'none';
  messages: StaffMessage[];
}

interface Blank {
  name: string;
  label: string;
  value: string;
  longest: number;
  placeholder: string;
}

interface Blanks {
  title: string;
  tap: Tap;
  fields: Blank[];
}

interface Tracking {
  waybillToken: string;
}

interface CartItem {
  line: number;
  productId: string;
  skuId: string;
  name: string;
  skuName: string;
  image: string;
  category: string;
  color: string;
  price: number;
  quantity: number;
  gift: boolean;
  problem: string;
}

interface SavingView {
  label: string;
  amount: number;
}

interface ItemView {
  line: number;
  productId: string;
  skuId: string;
  name: string;
  skuName: string;
  image: string;
  category: string;
  color: string;
  price: number;
  quantity: number;
  gift: boolean;
}

interface Cart {
  items: CartItem[];
  count: number;
  goods: number;
  savings: SavingView[];
  payable: number;
  gifts: ItemView[];
  hints: string[];
  takesCodes: boolean;
}

interface AnyAddress {
  name: string;
  phone: string;
  region: string;
  detail: string;
}

interface Checkout {
  items: ItemView[];
  address: AnyAddress;
  goods: number;
  shippingFee: number;
  total: number;
  savings: SavingView[];
  note: string;
  noteButton: Button;
}

interface AddressForm {
  tap: Tap;
  current: AnyAddress | null;
  required: boolean;
  problem: string;
}

interface KindChoice {
  value: 'return' | 'exchange';
  label: string;
}

interface ReturnForm {
  tap: Tap;
  items: ItemView[];
  kinds: KindChoice[];
  reasons: string[];
}

interface Change {
  title: string;
  rows: Row[];
}

interface ReturnView {
  id: string;
  kind: 'return' | 'exchange';
  state: string;
  label: string;
  items: ItemView[];
  reason: string;
  note: string;
  waybill: string;
  refund: number;
}

interface RefundView {
  id: string;
  amount: number;
  state: 'due' | 'done';
  label: string;
  manual: boolean;
}

interface InvoiceView {
  title: string;
  taxNo: string;
  email: string;
  remark: string;
  issued: boolean;
  label: string;
  note: string;
}

interface HerOrder {
  orderNo: string;
  state: string;
  stateLabel: string;
  placedAt: string;
  items: ItemView[];
  itemCount: number;
  address: Record<string, string> | null;
  goods: number;
  savings: SavingView[];
  shippingFee: number;
  total: number;
  paid: number;
  payBy: string;
  carrier: string;
  waybillNo: string;
  events: Record<string, string>[];
  returns: ReturnView[];
  refunds: RefundView[];
  note: string;
  invoice: InvoiceView | null;
  stale: boolean;
  buttons: Button[];
}

interface PayCallView {
  action: string;
  orderNo: string;
}

interface Summary {
  id: string;
  atMs: number;
  modelCalls: number;
  degraded: boolean;
  saved: boolean;
  sure: boolean;
  lost: boolean;
  tokens: number;
  parseErrors: number;
  modelFailure: string;
  steps: number;
  invalidCalls: number;
  tools: string[];
  ms: number;
}
