Component({ properties: { item: Object, hideQuantity: Boolean } });
