"""The fields that a column can fill, and the headers that shops and platforms give them."""

import re
import unicodedata
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Field:
    label: str
    """What the merchant reads, and the header that export writes."""
    headers: str = ""
    """Other headers, the likeliest first, without the prefixes that `Headers.field_of` drops."""


FIELDS = {
    "id": Field(
        "商品ID",
        "productid itemid goodsid 在售商品id 宝贝id 产品id spuid spu spu编码 款式编码 商品编号 产品编号 "
        "handle numiid "
        "nid asin pid id 款号 编号 productcode 商品编码 货号 商家编码 编码 code uniqid",
    ),
    "name": Field(
        "商品名称",
        "productname 宝贝名称 产品名称 商品标题 rawtitle title 标题 name 名称 品名 商品名 产品名 名字 "
        "全称 displayname "
        "product 商品 产品 宝贝 货品 item goods 商品信息 简称",
    ),
    "price": Field(
        "售价",
        "销售价 销售价格 销售单价 售卖价 售卖价格 卖价 现价 价格 单价 零售价 基本售价 商家统一价 "
        "网店价格 一口价 价钱 "
        "price sellingprice sellprice saleprice salesprice currentprice finalprice unitprice retailprice "
        "regularprice viewprice shopprice 京东价 天猫价 淘宝价 商城价 活动价 促销价 折扣价 折后价 优惠价 "
        "特价 "
        "到手价 券后价 discountprice discountedprice offerprice specialprice",
    ),
    "brand": Field("品牌", "品牌名称 品牌名 牌子 brandname brandtitle vendor"),
    "category": Field(
        "分类",
        "品类 类目 类别 分类名称 类目名称 种类 一级分类 二级分类 三级分类 一级类目 二级类目 三级类目 "
        "四级类目 分组 大类 "
        "小类 子类 主类别 子类别 类型 categories categoryname primarycategory maincategory secondarycategory "
        "subcategory tertiarycategory producttype type label",
    ),
    "subtype": Field("细类"),
    "sku_id": Field(
        "规格ID",
        "skuid variantid 规格编码 商家sku编码 sku编码 skucode sku编号 sku 条码 条形码 国标码 barcode ean upc",
    ),
    "sku_name": Field("规格名", "skuname sku名称"),
    "spec": Field(
        "规格",
        "规格值组合 规格组合 颜色及规格 商品规格 销售规格 sku规格 sku属性 销售属性 规格属性 规格值 "
        "规格名称 规格型号 "
        "颜色分类 skuattrs specifications specs variant variation variationvalue",
    ),
    "option1_kind": Field("规格项1", "option1name 规格名1 规格名称1"),
    "option1": Field("规格值1", "option1value 规格1"),
    "option2_kind": Field("规格项2", "option2name 规格名2 规格名称2"),
    "option2": Field("规格值2", "option2value 规格2"),
    "option3_kind": Field("规格项3", "option3name 规格名3 规格名称3"),
    "option3": Field("规格值3", "option3value 规格3"),
    "stock": Field(
        "库存",
        "可售库存 可用库存 可用数 实际库存 实际库存数 库存数量 库存数 库存量 现货库存 当前库存 总库存 "
        "剩余库存 stocknum "
        "现货可售 网店库存 可售数量 总可售库存 stockquantity stockqty inventoryqty inventoryquantity "
        "inventory quantity qty 数量 number",
    ),
    "stock_tracker": Field("库存跟踪", "inventorytracker"),
    "in_stock": Field("是否有货", "库存状态 availability stockstatus"),
    "sold_out": Field("是否售罄", "outofstock"),
    "shade": Field("色号", "色号名称 色号名 颜色 颜色名称 shadename shadecode colorname colourname colour"),
    "color": Field("色值", "颜色值 颜色代码 色卡 hex hexvalue hexcode hexcolor colorhex swatch rgb"),
    "depth": Field("适合肤色", "肤色 深浅"),
    "undertone": Field("色调", "冷暖 冷暖调"),
    "lip_color": Field("色系", "唇色 颜色系"),
    "size": Field("净含量", "容量 含量 规格容量 volume netcontent netweight"),
    "sku_size": Field("规格净含量"),
    "skin_types": Field("适合肤质", "肤质 适用肤质 肤质类型 皮肤类型 skintype suitableskintype skin"),
    "unsuited_skin_types": Field("不适合肤质", "不适用肤质"),
    "dry": Field("干皮", "干性 干性肌肤 dryskin"),
    "oily": Field("油皮", "油性 油性肌肤 oilyskin"),
    "combination": Field("混合皮", "混合性 混合性肌肤 combinationskin"),
    "normal": Field("中性皮", "中性 中性肌肤 normalskin"),
    "sensitive": Field("敏感肌可用", "敏感肌 敏感肌适用 适合敏感肌 sensitiveskin"),
    "finish": Field("妆效", "妆感"),
    "coverage": Field("遮瑕度", "遮瑕力 遮盖力 遮瑕程度"),
    "texture": Field("质地", "肤感"),
    "benefits": Field("功效", "主要功效 效果 功能 benefit effects notableeffects concerns"),
    "traits": Field("特点", "适用人群 适合人群"),
    "tags": Field("标签", "卖点 关键字 关键词 副标题 highlights taglist keywords"),
    "ingredients": Field("成分", "全成分 成分表 配方 主要成分 ingredient ingredientlist cleaningreds inci"),
    "contains": Field("含有"),
    "free_of": Field("不含", "不含成分 无添加"),
    "description": Field("简介", "描述 介绍 详情 说明 shortdescription desc bodyhtml body details about"),
    "usage": Field("用法", "使用方法 使用说明 howtouse directions"),
    "shelf_life": Field("保质期"),
    "review_summary": Field("评价摘要", "评价总结 口碑"),
    "rating": Field("评分", "星级 averagerating avgrating ratings stars rank score"),
    "sales": Field(
        "销量",
        "总销量 累计销量 月销量 月销 实际销量 销售量 已售 付款人数 购买人数 成交量 salecount salescount "
        "salenum sold "
        "soldcount unitssold viewsales deal",
    ),
    "reviews": Field(
        "评价数",
        "评论数 评价人数 评论人数 评论数量 评价数量 评论量 累计评价 commentcount comments commit reviewcount "
        "reviewscount numberofreviews noofratings ratingcount",
    ),
    "image": Field(
        "图片",
        "主图 图片链接 图片地址 图片url 主图链接 封面 缩略图 imageurl imagesrc imagelink images img "
        "imgurl imgsrc "
        "新图片 picurl pic picture headimgs thumbnail",
    ),
    "page_path": Field("页面路径", "小程序路径"),
    "on_shelf": Field(
        "上架",
        "是否上架 上架状态 上下架状态 上下架 可售状态 销售状态 是否在售 isonsale 状态 status published",
    ),
    "sku_on_shelf": Field("规格上架"),
    "pinned": Field("置顶", "是否置顶 主推"),
    "shop": Field(
        "店铺", "店名 店铺名称 店铺名 商家 卖家 商店 shopname storename store seller sellername nick"
    ),
    "date": Field("更新时间", "日期 更新日期 修改时间 采集时间 抓取时间 updatetime updatedat crawltime"),
    "group": Field("商品序号"),
    "inferred": Field("自动识别"),
    "sku_inferred": Field("规格自动识别"),
    "stock_mark": Field("盘点标记"),
}

_COST = re.compile(r"成本|进价|进货|采购|供货|批发|底价|结算|毛利|利润|cost|wholesale|purchase")
_OTHER_PRICE = re.compile(
    r"划线|原价|市场|吊牌|专柜|建议|指导|会员|分销|评价|总价|最高|compare|original|market|list|mrp|msrp"
    r"|old|value|max|vip"
)
_PREFIX = re.compile(
    r"^(?:商品|产品|宝贝|货品|化妆品|口红|product|item|goods|variant|sku|spu|p(?=name|price))"
)
_UNIT = re.compile(
    r"(?:in)?(?:usd|cny|rmb|inr|eur|gbp|yuan|fen|cents)$|(?<=[价格])[元分]$|(?<=[存量])件$|必填|选填"
)
_BRACKETED = re.compile(r"[(\[【][^)\]】]*[)\]】]")


class Headers:
    def __init__(self, fields: dict[str, Field]) -> None:
        self.fields = fields
        self._known: dict[str, tuple[str, int]] = {}
        for name, field in fields.items():
            for rank, header in enumerate([field.label, *field.headers.split(), name]):
                self._known.setdefault(plain(header), (name, rank))

    def field_of(self, header: str) -> tuple[str, int] | None:
        """The field that a header names, and its rank among that field's headers."""
        if len(header) > 80 or is_cost(header):
            return None
        whole = _folded(header)
        bare = _UNIT.sub("", plain(_BRACKETED.sub("", whole)))
        for key in (plain(whole), bare, _PREFIX.sub("", bare)):
            if found := self._known.get(key):
                return None if found[0] == "price" and is_other_price(header) else found
        return None


def plain(header: str) -> str:
    return re.sub(r"[\W_]", "", _folded(header))


def is_cost(header: str) -> bool:
    return bool(_COST.search(plain(header)))


def is_other_price(header: str) -> bool:
    """A price that the shopper does not pay."""
    return bool(_OTHER_PRICE.search(plain(header)))


def is_price_like(header: str) -> bool:
    return bool(re.search(r"(?<!评)价|price|mrp|金额", plain(header))) and not is_cost(header)


def is_in_fen(header: str) -> bool:
    return bool(re.search(r"(?:分|fen|cents)$", plain(header)))


def _folded(header: str) -> str:
    return unicodedata.normalize("NFKC", header).lower().translate(_SIMPLIFIED)


_SIMPLIFIED = str.maketrans(
    "稱價類號規庫產編碼標題銷單數顏膚質圖貨進劃線場狀態", "称价类号规库产编码标题销单数颜肤质图货进划线场状态"
)
PRODUCT_HEADERS = Headers(FIELDS)
