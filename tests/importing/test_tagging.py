import pytest

CATEGORIES = {
    "澜汐粉底液遮瑕持久气垫bb霜女": "foundation",
    "澜汐防晒精华粉底液": "foundation",
    "澜汐粉底刷 粉底液专用": "tool",
    "澜汐粉饼海绵": "tool",
    "【赠粉底刷】澜汐妆前乳": "primer",
    "澜汐特润霜50g 赠洁面乳": "moisturizer",
    "送女友澜汐口红": "lip",
    "澜汐气垫唇釉": "lip",
    "澜汐香水沐浴露": "other",
    "澜汐小金条21号 复古正红色": "lip",
    "澜汐套装 爽肤水+乳液": "skincare_set",
    "澜汐面膜15片套装": "mask",
    "澜汐眼部护肤精华乳": "eye_cream",
    "补运费专用": "not_for_sale",
    "【赠品】澜汐粉底液小样": "not_for_sale",
    "澜汐面霜 赠运费险": "moisturizer",
    "Serum Foundation with SPF 30": "foundation",
    "Foundation Brush": "tool",
    "Firming Eye Cream": "eye_cream",
    "Anti-Aging Cleansing Gel": "cleanser",
    "Firming Eye Contour Cream": "eye_cream",
    "Lifting Eye Repair Serum": "eye_cream",
    "Day Cream Broad Spectrum SPF 30 Sunscreen": "moisturizer",
    "Mineral Sunscreen Serum": "sunscreen",
    "Repairing Hair Mask": "other",
    "Rose Eau de Parfum Travel Spray": "perfume",
    "澜汐凝乳修护润唇蜜15ml": "lip",
    "澜汐紧肤水晶面膜": "mask",
    "澜汐洗面奶乳液护肤套装": "skincare_set",
    "澜汐柔肤水乳套装": "skincare_set",
    "澜汐原液面膜套装20片": "mask",
    "澜汐唇釉海绵宝宝联名": "lip",
    "澜汐彩妆套装化妆品全套": "",
    "澄野柔焦粉底液": "foundation",
    "澜汐柔焦粉扑": "tool",
    "澜汐干湿两用粉底": "foundation",
    "澜汐柔焦粉": "powder",
    "澜汐散粉底妆持久": "powder",
    "神秘福袋": "",
}


@pytest.fixture
def tagged(merchant):
    async def tag(name, **columns):
        cells = {"名称": name, "售价": "99", **columns}
        await merchant.load("\t".join(cells) + "\n" + "\t".join(cells.values()))
        return next(product for product in await merchant.products() if product.name == name)

    return tag


@pytest.mark.parametrize("title", CATEGORIES)
async def test_the_category_is_what_the_title_sells(tagged, title):
    assert (await tagged(title)).category == CATEGORIES[title]


async def test_a_title_gives_what_it_says_and_nothing_more(tagged):
    product = await tagged("兰蔻哑光粉底液30ml 油皮持妆 干皮慎用 送保湿小样")
    assert (product.brand, product.finish, product.size) == ("兰蔻", "matte", "30ml")
    assert (product.skin_types, product.unsuited_skin_types) == (["oily"], ["dry"])
    assert (product.benefits, product.traits, product.free_of) == (["long_wear"], [], [])


@pytest.mark.parametrize(
    ("title", "field", "value"),
    [
        ("澜汐口红斩男番茄红", "traits", []),
        ("澜汐持久唇膏 唇彩口红", "subtype", "lipstick"),
        ("澜汐光影修容棒 高光阴影双头", "subtype", ""),
        ("澜汐护肤品套装女补水乳液", "category", "skincare_set"),
        ("澜汐美容液200ml 保湿化妆水", "category", "toner"),
        ("澜汐粉底液干油皮", "skin_types", ["dry", "oily"]),
        ("澜汐粉底液混干油皮", "skin_types", ["combination"]),
        ("Cream for Normal to Dry Skin", "skin_types", ["dry", "normal"]),
        ("澜汐精萃油肌肤滋养", "skin_types", []),
        ("澜汐山茶花油皮肤护理", "skin_types", []),
        ("澜汐护肤精华 油性价比高", "skin_types", []),
        ("澜汐洁面乳不拔干皮肤水润", "skin_types", []),
        ("澜汐爽肤水适合油肌肤", "skin_types", ["oily"]),
        ("澜汐面霜祛痘印", "benefits", []),
        ("澜汐面霜去痘疤", "benefits", []),
        ("澜汐滋润唇膏 正红", "subtype", ""),
        ("Acne Scar Cream", "benefits", []),
        ("澜汐面霜祛痘淡痘印", "benefits", ["acne"]),
        ("澜汐防晒霜SPF50+ PA++++", "benefits", ["spf"]),
        ("澜汐妆前乳30mlSPF25", "benefits", ["spf"]),
        ("澜汐防晒粉底液", "benefits", ["spf"]),
        ("澜汐粉底液 送防晒SPF50小样", "benefits", []),
        ("迪奥平替口红", "brand", ""),
        ("Saffron Elixir Serum", "brand", ""),
    ],
)
async def test_a_title_is_not_read_as_claiming_what_it_does_not(tagged, title, field, value):
    assert getattr(await tagged(title), field) == value


@pytest.mark.parametrize(
    ("path", "category"),
    [("Hair > Hair Care > Masks", "other"), ("彩妆/香水/美妆工具", ""), ("护肤>面膜", "mask")],
)
async def test_a_category_path_is_read_as_a_whole(tagged, path, category):
    assert (await tagged("澜汐晨光", 分类=path)).category == category


async def test_a_column_beats_the_title_and_is_not_called_inferred(tagged):
    product = await tagged("澜汐哑光粉底液 油皮", 妆效="水光", 肤质="干性/中性，敏感肌可用")
    assert (product.finish, product.skin_types, product.sensitive) == ("dewy", ["dry", "normal"], True)
    assert product.inferred == ["category"]


async def test_a_postage_link_is_not_makeup_wherever_it_is_filed(tagged):
    assert (await tagged("邮费补差链接", 分类="粉底液")).category == "not_for_sale"


@pytest.mark.parametrize(
    ("shop", "brand"),
    [("SKII", "SK-II"), ("兰蔻官方旗舰店", "兰蔻"), ("小美美妆专营店", ""), ("小美旗舰店", "")],
)
async def test_a_shop_is_a_brand_only_when_it_is_one(tagged, shop, brand):
    assert (await tagged("修护精华露", 店名=shop)).brand == brand


async def test_a_whole_ingredient_list_shows_what_is_absent(tagged):
    product = await tagged("面霜", 成分="水、甘油、丁二醇、鲸蜡硬脂醇、苯氧乙醇、烟酰胺、香精")
    assert product.contains == ["fragrance", "niacinamide"]
    assert "alcohol" in product.free_of


async def test_main_ingredients_show_nothing_to_be_absent(tagged):
    assert (await tagged("面霜", 主要成分="水、甘油、丁二醇、角鲨烷、泛醇、神经酰胺、尿囊素")).free_of == []


async def test_a_denied_ingredient_is_not_contained(tagged):
    assert (await tagged("Cream", ingredients="Squalane, Cetyl Alcohol. Paraben-free.")).contains == []


async def test_shades_are_tagged_from_their_names_and_swatches(merchant):
    await merchant.load("名称,色号,色值,售价\n粉底液,1W1 象牙白,,99\n口红,05,#c8102e,99")
    foundation, lipstick = (product.skus[0] for product in await merchant.products())
    assert (foundation.depth, foundation.undertone, lipstick.lip_color) == ("light", "warm", "red")


async def test_the_preview_counts_what_is_missing_and_warns_of_claims(merchant):
    preview = await merchant.preview("名称,售价\n油皮粉底液,99\n消炎面霜,99\n口红,99")
    assert {"field": "skinTypes", "label": "适合肤质", "count": 1} in preview["missing"]
    assert "消炎" in preview["warnings"][0]
