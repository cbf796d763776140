import pytest

SHOP = """id,名称,sku,色号,售价,库存,简介
p1,哑光粉底液,a,01,199,10,轻薄
p1,哑光粉底液,b,02,199,4,轻薄
p2,口红,c,红,89,3,显白"""


@pytest.fixture
async def shop(merchant):
    await merchant.load(SHOP)
    return merchant


async def prices(shop, id):
    return [sku["price"] for sku in (await shop.product(id))["skus"]]


async def test_the_same_file_again_changes_nothing(shop):
    assert (await shop.load(SHOP))["counts"]["unchanged"] == 2
    assert (await shop.do("catalog.status"))["version"] == 1


async def test_a_missing_row_column_or_cell_erases_nothing(shop):
    await shop.load("id,sku,售价,简介\np1,b,209,")
    product = await shop.product("p1")
    assert (product["description"], await prices(shop, "p1")) == ("轻薄", [199, 209])
    assert len(await shop.products()) == 2


@pytest.mark.parametrize("file", ["sku,售价\nb,209", "名称,色号,售价\n哑光粉底液,02,209"])
async def test_a_sku_is_found_by_its_code_or_by_name_and_shade(shop, file):
    await shop.load(file)
    assert await prices(shop, "p1") == [199, 209]


async def test_a_whole_products_row_cannot_set_the_stock_of_several_skus(shop):
    assert "哪个规格" in (await shop.preview("id,库存\np1,50\np2,5"))["problems"][0]["message"]


async def test_one_sku_leaves_the_shelf_without_its_product(shop):
    await shop.load("id,sku,状态\np1,b,下架\np2,c,下架")
    first, second = await shop.product("p1"), await shop.product("p2")
    assert (first["onShelf"], [sku["onShelf"] for sku in first["skus"]]) == (True, [True, False])
    assert not second["onShelf"]


async def test_only_replace_removes(shop):
    preview = await shop.load("id,sku,售价\np1,a,19.9", replace=True)
    assert [product["id"] for product in preview["removed"]] == ["p2"]
    assert preview["priceMoves"][0]["large"]
    assert await prices(shop, "p1") == [19.9]


async def test_a_bad_row_stops_the_whole_file(shop):
    upload_id = await shop.upload("id,售价\np1,100\np2,面议")
    assert (await shop.call("import.publish", uploadId=upload_id, version=1))["errorCode"] == "refused"
    assert await prices(shop, "p1") == [199, 199]


async def test_replacing_does_not_remove_what_a_skipped_row_named(shop):
    await shop.load("id,sku,售价\np1,a,100\np1,b,面议\np2,c,面议", replace=True, skipBadRows=True)
    assert (await prices(shop, "p1"), await prices(shop, "p2")) == ([100, 199], [89])


async def test_nothing_is_put_on_sale_for_free(merchant):
    preview = await merchant.preview("名称,售价\n口红,0\n赠品链接,0")
    assert [problem["row"] for problem in preview["problems"]] == [2]


@pytest.mark.parametrize("finish", ["dewy", ""])
async def test_her_own_value_survives_the_next_import(shop, finish):
    await shop.do("products.edit", id="p1", set={"finish": finish})
    await shop.load(SHOP.replace("哑光粉底液", "雾面控油粉底液"))
    product = await shop.product("p1")
    assert (product["finish"], product["benefits"]) == (finish, ["oil_control"])


async def test_importing_again_does_not_bring_back_sold_units(shop):
    await shop.sell("p1", 3)
    await shop.load(SHOP.replace("199", "189"))
    assert await shop.stock("p1") == 7


async def test_a_new_quantity_is_a_new_count(shop):
    await shop.sell("p1", 3)
    await shop.load(SHOP.replace(",10,", ",20,"))
    assert await shop.stock("p1") == 20


async def test_reference_shades_are_kept_apart_from_products(shop):
    file = "brand,product,name,specific,hex\nEL,DW,Bone,1W1,e8c5a0\nEL,DW,NA,020,735642\nEL,DW,x,x,"
    reply = await shop.do("shades.import", uploadId=await shop.upload(file))
    shades = await shop.shop.catalogs.reference_shades((await shop.shop.catalog()).head)
    assert [(shade.shade, shade.color) for shade in shades] == [("1W1 Bone", "#e8c5a0"), ("020", "#735642")]
    assert "跳过1行" in reply["summary"]
    assert len(await shop.products()) == 2
