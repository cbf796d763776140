import io
import re

from playwright.sync_api import expect
from python_calamine import CalamineWorkbook

FOUNDATION = "芮珂缇 原肌柔焦粉底液"


def price_shown(her, words):
    her.say(words)
    her.settle()
    return her.cards().first.locator(".price")


def test_imported_price_reaches_a_shopper_and_can_be_undone(her, staff):
    staff.fits("home")
    staff.tap("导入商品表")
    staff.fits("import")
    sheet = (
        f"商品名称,规格,售价\n{FOUNDATION},110 冷瓷,99\n雾屿 清透防晒乳,50ml,面议\n雾屿 柔润洁面乳,100g,59\n"
    )
    staff.choose_file("商品.csv", sheet.encode("gbk"))
    staff.sees("变动很大")
    expect(staff.button("先改正或跳过问题行")).to_be_disabled()
    staff.tap("跳过这些行")
    staff.sees("已跳过")
    staff.fits("import-preview")
    staff.tap("发布")
    staff.answer("仍要发布")
    staff.sees("已发布")
    expect(price_shown(her, "芮珂缇原肌柔焦粉底液多少钱")).to_have_text("99起")

    staff.tap("查看记录或撤销")
    staff.fits("history")
    staff.tap(staff.screen.get_by_role("button", name="撤销").first)
    staff.answer("撤销")
    staff.is_told("已撤销")
    expect(price_shown(her, "芮珂缇原肌柔焦粉底液多少钱")).to_have_text("298")


def test_large_file_with_unclear_columns_is_settled_by_taps(staff, desk):
    rows = "".join(
        f"雾屿 第{number}号保湿面霜{'润' * 40},{100 + number},{number + 5}\n" for number in range(1000)
    )
    staff.tap("导入商品表")
    staff.choose_file("表.csv", f"甲,乙,丙\n{rows}".encode())
    staff.sees("请确定每一列")
    for header, field in (("甲", "商品名称"), ("乙", "售价"), ("丙", "库存")):
        staff.tap(re.compile(f"^{header}"))
        if not staff.screen.locator(".chip--chosen", has_text=field).count():
            staff.tap(re.compile(f"^{field}$"))
        staff.tap(re.compile("^确定$"))
    staff.fits("import-columns")
    staff.tap("按这样预览")
    staff.tap("发布")
    staff.sees("已发布")
    [last] = desk.act("products.search", query="第999号")["products"]
    assert (last["price"], last["stock"]) == (1099, 1004)


def test_a_doubtful_price_is_asked_about_and_both_shade_columns_survive_adjusting(staff, desk):
    sheet = (
        "商品名称,色号,色号名称,拿货价,建议零售价\n花漾 丝绒口红,01,正红,30,89\n花漾 丝绒口红,02,豆沙,30,89"
    )
    staff.tap("导入商品表")
    staff.choose_file("表.csv", sheet.encode())
    staff.sees("不能确定“建议零售价”")
    staff.fits("import-price-question")
    staff.tap("按这样预览")
    staff.tap("调整列")
    staff.tap("按这样预览")
    staff.sees("售价取自“建议零售价”列")
    staff.tap("发布")
    staff.sees("已发布")
    [found] = desk.act("products.search", query="花漾")["products"]
    skus = desk.act("products.get", id=found["id"])["product"]["skus"]
    assert [(sku["shade"], sku["price"]) for sku in skus] == [("01 正红", 89), ("02 豆沙", 89)]


def test_deleting_the_rest_shows_the_shades_that_go(staff):
    staff.tap("导入商品表")
    staff.choose_file("表.csv", f"商品名称,规格,售价\n{FOUNDATION},110 冷瓷,298\n".encode())
    staff.tap("全部删除")
    staff.sees("删除规格")
    staff.fits("import-replace")
    staff.tap("发布")
    expect(staff.page.locator("#modal")).to_contain_text(re.compile(r"会删除\d+个规格"))


def test_history_shows_values_and_what_an_undo_kept(staff, desk):
    [found] = desk.act("products.search", query="原肌柔焦")["products"]
    sku = desk.act("products.get", id=found["id"])["product"]["skus"][0]["id"]
    for price, fields in ((280, {"pinned": True}), (270, {}), (260, {})):
        desk.act("products.edit", id=found["id"], set=fields, skus=[{"id": sku, "price": price}])
    staff.tap(re.compile("记录"))
    staff.sees("110 冷瓷 售价 ¥280 → ¥270")
    for place, told in ((1, "没有撤销"), (2, "已撤销一部分")):
        staff.tap(staff.screen.get_by_role("button", name="撤销").nth(place))
        staff.answer("撤销")
        expect(staff.page.locator("#modal")).to_contain_text(re.compile(f"{told}.*保留 ¥260", re.DOTALL))
        staff.answer("知道了")
    staff.sees("置顶 是 → 否")
    staff.fits("history-kept")


def test_editing_sends_only_what_changed_and_a_bad_number_is_refused(staff, desk):
    staff.tap(re.compile("^商品"))
    staff.fits("products")
    staff.fill("名称、色号、品类或编号", "原肌柔焦")
    staff.sees("共1款")
    staff.tap(FOUNDATION)
    staff.fits("staff-product")
    staff.tap("110 冷瓷")
    staff.fill("售价", "两百")
    staff.tap("保存")
    staff.sees("应是数字")
    staff.fits("staff-sku")
    staff.fill("售价", "２５９．５")
    staff.tap("保存")
    staff.is_told("已保存")
    assert staff.events[-1]["skus"] == [{"id": "01", "price": 259.5}]
    staff.tap("修改推荐依据")
    staff.tap(staff.screen.get_by_role("button", name="干皮").first)
    staff.tap("保存")
    expect(staff.screen.get_by_role("dialog")).to_have_count(0)
    assert "dry" in desk.act("products.get", id="foundation-02")["product"]["skinTypes"]
    staff.back()
    expect(staff.screen.locator(".price")).to_have_text("259.50")


def test_stock_is_counted_and_received_beside_what_orders_hold(staff, desk):
    staff.tap("导入商品表")
    sheet = "商品ID,商品名称,售价,库存\nnew,雾屿 柔润洁面乳,59,10\n".encode()
    staff.choose_file("商品.csv", sheet)
    staff.tap("发布")
    staff.sees("已发布")
    no = desk.order("new", 8)
    staff.back()
    staff.tap(re.compile("^商品"))
    staff.fill("名称、色号、品类或编号", "雾屿 柔润")
    staff.sees("可售2 · 待发8")
    staff.tap("雾屿 柔润洁面乳")
    staff.tap("默认规格")
    staff.sees("待发 8 件 · 可售 2 件")
    staff.fits("staff-stock")
    staff.fill("入库", "+5")
    staff.tap("保存")
    staff.sees("可售7")
    staff.tap("默认规格")
    expect(staff.field("盘点")).to_have_value("15")
    staff.fill("盘点", "6")
    staff.tap("保存")
    staff.sees("还差2件")
    staff.fits("staff-stock-short")

    desk.act("orders.cancel", orderNo=no)
    staff.back()
    staff.back()
    staff.tap("导入商品表")
    staff.choose_file("商品.csv", sheet)
    staff.sees("这些补过货吗")
    staff.fits("import-recount")
    staff.tap("补过，重新盘点")
    staff.sees("已选择重新盘点")
    staff.tap("发布")
    staff.sees("已发布")
    assert desk.act("products.get", id="new")["product"]["skus"][0]["stock"] == 10


def test_an_exchange_puts_one_shade_back_and_sends_another(staff, desk):
    def stocks():
        return [sku["stock"] for sku in desk.act("products.get", id="foundation-02")["product"]["skus"][:2]]

    desk.act("products.edit", id="foundation-02", skus=[{"id": id, "onHand": 5} for id in ("01", "02")])
    no = desk.order("foundation-02", 1, sku_id="01")
    version = desk.act("orders.confirmPayment", orderNo=no)["order"]["version"]
    desk.act("orders.ship", orderNo=no, version=version, carrier="中通", waybillNo="7531001")
    desk.confirm(
        "request_return", order_no=no, kind="exchange", items=[{"line": 0, "quantity": 1}], reason="色号"
    )
    staff.tap(re.compile("^订单"))
    staff.tap(staff.screen.get_by_role("tab", name="退换"))
    staff.tap(staff.screen.get_by_text(FOUNDATION))
    staff.tap("同意退换")
    staff.tap(staff.screen.get_by_role("switch"))
    staff.tap(desk.act("products.get", id="foundation-02")["product"]["skus"][1]["name"])
    staff.fits("staff-exchange")
    staff.tap(re.compile("^同意$"))
    staff.sees("换货已同意")
    assert stocks() == [5, 4]


def test_a_shopper_is_blocked_from_her_order_and_unblocked_in_the_settings(staff, desk):
    desk.order("foundation-02", 1, sku_id="01")
    staff.tap(re.compile("^订单"))
    staff.tap(staff.screen.get_by_role("tab", name="待付款"))
    staff.tap(staff.screen.get_by_text(FOUNDATION))
    staff.fits("staff-unpaid")
    staff.tap("禁止下单")
    staff.fits("staff-block")
    staff.tap("确认禁止")
    staff.sees("商家取消了订单")
    expect(staff.button("解除禁止")).to_be_visible()
    staff.back()
    staff.back()
    staff.tap("店铺设置")
    staff.button("解除").scroll_into_view_if_needed()
    staff.fits("staff-blocked")
    staff.tap("解除")
    staff.answer("解除")
    expect(staff.screen.get_by_text("禁止下单的顾客")).to_have_count(0)
    assert desk.act("shoppers.blocked")["shoppers"] == []


def test_new_faq_and_opening_button_reach_a_shopper(staff, open_phone):
    staff.tap("导购话术")
    staff.fits("content")
    staff.tap("添加问答")
    staff.fill("问题", "可以到店自提吗")
    staff.fill("回答", "周末可以到店自提。")
    staff.fill("关键词", "自提，到店")
    staff.tap("保存")
    staff.sees("顾客会看到")
    staff.tap("好的")
    staff.tap(staff.screen.get_by_role("tab", name="开场按钮"))
    staff.tap("添加开场按钮")
    staff.fill("按钮上的字", "挑瓶香水")
    staff.fill("相当于顾客说", "香水")
    staff.tap("保存")
    staff.tap("好的")
    expect(staff.screen.get_by_role("dialog")).to_have_count(0)

    her = open_phone()
    expect(her.button("挑瓶香水")).to_be_visible()
    her.say("可以自提吗")
    her.sees("周末可以到店自提")


def test_missed_message_becomes_an_alias_that_then_works(her, staff):
    her.say("油皮粉底液10元以内")
    her.tap("重新开始")
    her.say("咕噜噜")
    her.settle()
    expect(her.cards()).to_have_count(0)
    staff.tap("经营看板")
    staff.sees("咕噜噜")
    staff.sees("10元以内")
    staff.fits("dashboard")
    staff.tap("速度和运行状况")
    with staff.page.expect_download() as download:
        staff.tap("导出")
        staff.answer("发到聊天")
    assert download.value.suggested_filename.endswith(".csv")
    staff.fits("dashboard-end")
    staff.tap("去教导购")
    staff.fits("missed")
    staff.tap("设为别名")
    staff.fill("意思是", "洁面")
    staff.tap("保存")
    staff.sees("都处理完了")
    her.say("咕噜噜")
    expect(her.button("去掉洁面")).to_be_visible()


def test_an_untouched_form_of_settings_saves_nothing(staff):
    staff.tap("店铺设置")
    for form in ("修改订单与售后", re.compile("^店名")):
        staff.tap(form)
        staff.tap("保存")
        expect(staff.button("保存")).to_be_hidden()
    assert not {event.get("action") for event in staff.events} & {"options.save", "shop.rename"}


def test_options_are_saved_and_one_out_of_range_keeps_the_form_open(staff, desk):
    staff.tap("店铺设置")
    staff.fits("settings")
    staff.tap("修改订单与售后")
    staff.fill("运费", "8")
    staff.fill("微信支付限时", "1")
    staff.tap("保存")
    expect(staff.screen.get_by_role("alert")).to_contain_text("5")
    staff.fill("微信支付限时", "15")
    staff.tap("保存")
    expect(staff.page.locator("#modal")).to_contain_text(re.compile("已保存.*全场包邮", re.DOTALL))
    values = desk.act("options.get", section="orders")["values"]
    assert (values["shippingFee"], values["payMinutes"]) == (8, 15)


def test_imported_reference_shade_is_matched_for_a_shopper(her, staff):
    staff.tap("导入参考色号")
    with staff.choosing_file("色号.csv", "品牌,产品,色号,色值\n兰蔻,柔光粉底液,9W9,#e3bd98\n".encode()):
        staff.answer("选文件")
    staff.is_told("1个参考色号")
    her.say("我用兰蔻9W9，粉底液选哪个色号")
    her.sees("和兰蔻 9W9接近的色号")


def test_more_products_are_added_under_the_first_ones(staff):
    staff.tap(re.compile("^商品"))
    staff.settle()
    names = staff.screen.locator(".cell .strong")
    first = names.all_inner_texts()
    staff.tap("加载更多")
    expect(names).to_have_count(2 * len(first))
    assert names.all_inner_texts()[: len(first)] == first


def test_exported_catalog_is_a_whole_workbook(staff):
    with staff.page.expect_download() as download:
        staff.tap("导出商品表")
        staff.answer("发到聊天")
    rows = (
        CalamineWorkbook.from_filelike(io.BytesIO(download.value.path().read_bytes()))
        .get_sheet_by_index(0)
        .to_python()
    )
    assert any(FOUNDATION in row for row in rows)


def test_missed_messages_are_filed_under_an_intent_or_a_faq_and_unfiled(her, staff):
    for count, text in enumerate(("咕噜兽孵出来没", "啵啵凭据"), 1):
        her.say(text)
        expect(her.screen.locator(".message")).to_have_count(2 * count)
    staff.tap("经营看板")
    staff.tap("去教导购")
    for text, action, choice in (("咕噜兽", "归到意图", "查订单"), ("啵啵", "归到已有问答", "可以开发票吗")):
        staff.tap(staff.screen.locator(".card", has_text=text).get_by_role("button", name=action))
        staff.tap(choice)
        staff.fits("filing")
        staff.tap("保存")
        expect(staff.screen.get_by_role("dialog")).to_have_count(0)
    staff.sees("都处理完了")
    her.page.bring_to_front()
    her.say("咕噜兽还没孵出来吗")
    her.sees("还没有订单")
    her.say("有啵啵凭据吗")
    her.sees("电子普通发票")

    staff.back()
    staff.back()
    staff.tap("导购话术")
    staff.tap(staff.screen.get_by_text("归类", exact=True))
    staff.sees("问答：可以开发票吗？")
    staff.fits("filed")
    staff.tap("删除")
    staff.answer("删除")
    expect(staff.screen.locator(".card")).to_have_count(1)
