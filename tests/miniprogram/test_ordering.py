import re

from playwright.sync_api import expect

PAYMENT = {"timeStamp": "1", "nonceStr": "n", "package": "prepay_id=1", "signType": "RSA", "paySign": "s"}


def choose_a_shade(her):
    her.say("油皮粉底液300左右")
    her.tap(her.cards().filter(has_text="原肌柔焦"))
    her.tap("110 冷瓷")


def reach_the_confirmation(her):
    choose_a_shade(her)
    her.tap("立即购买")
    give_her_wechat_address(her)


def give_her_wechat_address(her):
    her.tap("使用微信地址")
    her.answer("同意")
    expect(her.field("收件人")).to_have_value("张三")
    her.tap("使用这个地址")
    her.sees("合计")


def ship(staff):
    staff.tap(re.compile("^发货$"))
    staff.fill("快递公司", "中通")
    staff.fill("运单号", "75310001")
    staff.tap("确认发货")


def test_from_a_search_to_an_order_an_address_change_and_a_return(her, staff, desk):
    reach_the_confirmation(her)
    her.fits("checkout")
    her.tap(re.compile("^确认"))
    her.sees("待付款")
    her.fits("order")

    staff.tap("订单管理")
    staff.fits("staff-orders")
    staff.tap(staff.screen.get_by_role("link"))
    staff.tap("确认收款")
    staff.tap("已收到")
    staff.sees("待发货")

    her.back()
    her.back()
    her.tap("改地址")
    her.tap(re.compile("填.*地址"))
    her.fill("电话", "1390013")
    her.tap("使用这个地址")
    her.sees("请填11位手机号")
    her.fits("address")
    for label, text in {
        "收件人": "李四",
        "电话": "+86 139-0013-9000",
        "所在地区": "北京市朝阳区",
        "详细地址": "示例街2号",
    }.items():
        her.fill(label, text)
    her.tap("使用这个地址")
    her.sees("新地址")
    her.fits("change")
    her.tap(re.compile("^确认"))
    her.sees("李四 13900139000")

    # The staff member is still looking at the old address.
    ship(staff)
    expect(staff.page.locator("#modal")).to_contain_text("重新核对")
    staff.answer("知道了")
    staff.sees("李四 13900139000")
    ship(staff)
    staff.sees("中通 75310001")

    her.tap(re.compile("^订单$"))
    her.fits("orders")
    her.tap(her.screen.get_by_role("link"))
    her.tap("申请退换货")
    her.tap("不想要了")
    her.fits("return")
    her.tap("下一步")
    her.tap(re.compile("^确认"))
    her.sees("申请待处理")

    staff.back()
    staff.tap(staff.screen.get_by_role("link"))
    staff.fits("staff-order")
    staff.tap("同意退换")
    staff.tap(re.compile("^同意$"))
    staff.tap("登记退款")
    staff.tap("已退款")
    expect(staff.screen.get_by_role("dialog")).to_have_count(0)
    [order] = desk.act("orders.list")["orders"]
    assert [(refund["amount"], refund["state"]) for refund in order["refunds"]] == [(order["total"], "done")]


def test_confirmation_whose_reply_is_lost_makes_one_order(her, desk):
    def lose_reply(route):
        route.fetch()
        route.abort()

    reach_the_confirmation(her)
    her.page.route("**/agent", lose_reply, times=2)
    her.tap(re.compile("^确认"))
    her.is_told("暂时连不上")
    her.tap(re.compile("^确认"))
    her.sees("待付款")
    assert len({event["requestId"] for event in her.events[-3:]}) == 1
    assert len(desk.act("orders.list")["orders"]) == 1


def test_an_order_that_she_never_saw_is_offered_on_whatever_page_she_is(her, desk):
    no = desk.order("foundation-02", 1, sku_id="01")
    her.page.route("**/agent", lambda r: r.fulfill(json=r.fetch().json() | {"placedEarlier": no}), times=1)
    her.say("你好")
    her.fits("placed-earlier")
    her.answer("查看订单")
    her.sees("待付款")


def test_thinking_better_of_cancelling_stays_on_the_order(her):
    reach_the_confirmation(her)
    her.tap(re.compile("^确认"))
    her.tap("取消订单")
    her.tap("先不了")
    expect(her.button("取消订单")).to_be_visible()
    expect(her.page.locator("#title")).to_have_text("订单详情")


def test_cart_adds_up_and_empties(her):
    choose_a_shade(her)
    for count in "12":
        her.tap("加入购物车")
        expect(her.screen.locator(".tool__count")).to_have_text(count)
    her.tap(her.screen.locator(".tool").last)
    her.tap("增加")
    expect(her.screen.locator(".bar .price")).to_have_text(str(3 * 298))
    her.fits("cart")
    her.tap("移除")
    her.sees("购物车还是空的")
    her.fits("cart-empty")


def test_checking_out_from_the_cart_orders_all_of_it_and_empties_it(her, desk):
    choose_a_shade(her)
    her.tap("加入购物车")
    expect(her.screen.locator(".tool__count")).to_have_text("1")
    her.tap(her.screen.locator(".picker__shade:not(.picker__shade--out)").last)
    her.tap("增加")
    her.tap("加入购物车")
    expect(her.screen.locator(".tool__count")).to_have_text("3")
    her.tap(her.screen.locator(".tool").last)
    her.tap("去结算（3）")
    give_her_wechat_address(her)
    her.tap(re.compile("^确认"))
    her.sees("待付款")
    [order] = desk.act("orders.list")["orders"]
    assert ([item["quantity"] for item in order["items"]], order["total"]) == ([1, 2], 3 * 298)
    her.back()
    her.sees("购物车还是空的")


def test_pay_button_prepays_asks_wechat_then_has_the_backend_check(her):
    """The demo has no merchant number, so the pay function and WeChat's sheet are stood in for."""
    button = {"label": "去支付", "tap": {"do": "list_orders"}, "open": {"type": "pay", "orderNo": "1"}}
    her.page.route("**/agent", lambda r: r.fulfill(json=r.fetch().json() | {"buttons": [button]}), times=1)
    her.page.route("**/pay", lambda route: route.fulfill(json={"success": True, "payment": PAYMENT}))
    her.page.evaluate("wx.requestPayment = ({success, fail, ...asked}) => success(window.asked = asked); 0")
    her.say("你好")
    her.tap("去支付")
    expect(her.screen.locator(".message")).to_have_count(4)
    assert her.page.evaluate("window.asked") == PAYMENT
    assert [e.get("action") or e["tap"]["do"] for e in her.events[-3:]] == ["prepay", "settle", "list_orders"]


def test_a_pasted_address_in_doubt_opens_the_form_filled_in(her):
    her.say("精华")
    expect(her.cards().first).to_be_visible()
    her.say("就要第一个")
    her.sees("请填写收货地址")
    her.say("发顺丰 18400000000-1234 成都 武侯区 桂花巷18号")
    her.sees("还缺收件人。请核对")
    read = {
        "收件人": "",
        "电话": "18400000000",
        "分机号": "1234",
        "所在地区": "成都 武侯区",
        "详细地址": "桂花巷18号",
    }
    for label, value in read.items():
        expect(her.field(label)).to_have_value(value)
    her.fits("address-in-doubt")
    her.page.evaluate("wx.setStorageSync('wx.privacy', true)")
    her.fill("收件人", "李四")
    her.tap("使用这个地址")
    her.sees("18400000000转1234")
    expect(her.button("确认下单")).to_be_visible()
