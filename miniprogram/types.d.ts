// The backend's replies, as docs/agent-api.md and docs/orders.md give them.

type Json = Record<string, any>;
type Tap = { do: string } & Json;
/** A handler's event: from a tap, a field or a component. */
type UiEvent = { detail: any; currentTarget: { dataset: Json } };

interface Button {
  label: string;
  tap: Tap;
  open?:
    | { type: 'contact' }
    | { type: 'address' }
    | { type: 'page'; path: string }
    | { type: 'pay'; orderNo: string };
}

interface Card {
  id: string;
  name: string;
  brand: string;
  price: number;
  category: string;
  image: string;
  swatches: { name: string; color: string }[];
}

interface Sku {
  id: string;
  name: string;
  color: string;
  price: number;
  inStock: boolean;
  buy: Button;
}

interface Address {
  name: string;
  phone: string;
  region: string;
  detail: string;
}

interface OrderItem {
  line: number;
  productId: string;
  skuId: string;
  quantity: number;
}

interface Reply {
  message: string;
  products: Card[];
  buttons: Button[];
  needs: Button[];
  shopName?: string;
  staff?: boolean;
  erased?: boolean;
  detail?: { skus: Sku[]; selectedSkuId: string };
  profile?: { labels: string[] };
  cart?: { items: OrderItem[]; count: number; goods: number };
  checkout?: Json;
  change?: Json;
  order?: Json;
  orders?: Json[];
  addressForm?: { tap: Tap; current: Address | null; required: boolean };
  returnForm?: Json;
  payCall?: Json;
}

/** A field of the merchant's forms. */
interface Field {
  name: string;
  label: string;
  /** A line of text if absent. */
  kind?: 'long' | 'number' | 'words' | 'switch' | 'choice' | 'choices';
  options?: { value: unknown; label: string }[];
  required?: boolean;
  longest?: number;
  placeholder?: string;
}

interface Form {
  title: string;
  hint?: string;
  submit?: string;
  fields: Field[];
  values?: Json;
  /** If it rejects, the form stays open with the reason. */
  save(values: Json, changed: Json): Promise<unknown>;
}

/** One bubble of the chat: hers has `text`, the guide's has `reply`. */
interface Message {
  id: string;
  text?: string;
  /** Kept until it is answered, so that it can be sent again. */
  event?: Json | null;
  problem?: string;
  reply?: Reply;
}
