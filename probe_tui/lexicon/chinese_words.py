"""Chinese words that transformations look for or put in. Model-written."""

from itertools import permutations

from probe_tui.lexicon.tables import word_list

SURNAMES = (
    "王李张刘陈杨赵吴徐孙朱胡郭何林罗郑梁谢宋唐韩冯邓曹彭蔡潘袁董余苏吕魏蒋杜沈姜崔谭陆范汪廖贾韦邹孟秦邱薛"
)
GIVEN_NAMES = word_list("子涵 嘉宁 晓晨 文清 一凡 晓宇 家齐 雨辰 少华 立群 亚宁 晓春 树华 建平 小舟 思齐")
"""Women and men have them alike, so 他 and 她 stay right."""
TITLES = word_list("先生 小姐 女士 老师 经理 教授 医生 师傅")
_IN_GIVEN_NAMES = frozenset(
    "伟芳娜敏静丽强磊军洋勇艳杰娟涛明超秀霞平刚桂英华玉萍红玲芬燕彬鹏斌宇浩凯健俊帆旭宁龙林欣佳婷雪梅"
    "琳晶璐颖倩莉兰凤云洁琴淑惠珍贞慧巧美雅芝翠香月莺媛瑞凡嘉琼勤莲真环荣爱妍茜秋珊莎锦黛青婉娴瑾瑶怡"
    "婵雁蓓仪荷丹蓉眉君蕊薇菁梦岚苑婕馨韵园咏卿聪澜纯毓悦昭冰爽琬茗羽希滢筠柔竹凝晓欢霄枫芸菲寒伊亚宜"
    "姬舒影思秉毅峰保东文辉永世广志义兴良海山仁波贵福生元全国胜学祥才武新利清飞富顺信子昌成康星光天达"
    "安岩中茂进坚彪博诚敬震振壮群豪心邦承乐绍功松善厚庆民友裕哲江亮政谦亨奇之翰朗伯宏言若鸣朋梁栋维启"
    "克伦翔泽晨辰士建致树炎德时泰盛雄琛钧冠策腾楠榕风航弘春雨曼贤诗铭立正少恩忠孝礼智仲叔继鸿锋铁钢涵"
    "轩雯声守望衡寅传鼎兆宝金银耀汉培根炳润源远鹤钟书介石卓复淹照硕"
)


def is_full_name(word: str) -> bool:
    """A surname and two characters that are usual in names. The segmenter takes 胡萝卜 for a person too."""
    return len(word) == 3 and word[0] in SURNAMES and _IN_GIVEN_NAMES.issuperset(word[1:])


DEGREES = word_list("很 非常 十分 挺 蛮 特别 相当")
DOUBLED_ADJECTIVES = word_list(
    """干净 整齐 清楚 漂亮 舒服 安静 简单 普通 高兴 开心 明白 认真 仔细 实在 结实 大方 马虎 平淡 轻松
    客气 规矩 清爽 宽敞 啰嗦 罗嗦 稳当 扎实 顺利 痛快 冷清 热闹 随便 破烂 和气 平常 厚实 快乐 模糊"""
)
INVITATIONS = word_list("可以 应该 想 要 好好 去 来 先 再 值得 需要 希望 建议 请")
"""After these a doubled verb means "have a go at"."""
DOUBLED_VERBS = word_list(
    """看 试 读 听 逛 翻 尝 学习 考虑 研究 了解 休息 体验 感受 改进 参考 讨论 检查 整理 打扫 欣赏
    放松 反思 思考 尝试 参观 介绍 商量 锻炼"""
)
_COUNTED = "[0-9一二两三四五六七八九十都]"
DOUBLED_FORMS = {
    "许多": ("许许多多", "[了年]"),
    "每天": ("天天", f"{_COUNTED}|[的早晚上下中只]"),
    "经常": ("常常", "[性的]"),
    "时常": ("常常", "[性的]"),
    "逐渐": ("渐渐", "的"),
    "稍微": ("稍稍", "的"),
    "仅": ("仅仅", "[仅次供有]"),
    "刚": ("刚刚", "[刚才好]"),
    "到处": ("处处", "(?!都|是)"),
    "各种": ("种种", "各"),
}
"""A word, its doubled form, and a pattern for what may not follow."""

MEASURES = word_list(
    """个 天 晚 次 年 月 日 号 元 块 本 间 层 楼 岁 位 名 家 页 小时 分钟 公里 米 条 张 座 种 件 台 部
    场 届 册 遍 世纪 星级"""
)
NOT_AMOUNTS = word_list("三家村 五块石 三座大山 二次 三天两头 三位一体 十个有 七天 两家话 四条屏")

# The attacks' table is looser, since a judge reads what they make. These must fit with no check at all.
_INTERCHANGEABLE = word_list(
    """酒店/宾馆 非常/十分 马上/立刻 也许/或许 价格/价钱 吵闹/嘈杂 陈旧/老旧 经常/常常 仍然/依然 居然/竟然
    确实/的确 终于/总算 逐渐/渐渐 妈妈/母亲 爸爸/父亲 卫生间/洗手间 出租车/的士
    去世/逝世 外观/外形 划算/合算 称为/称作 如果/假如 而且/并且 虽然/虽说 周围/四周"""
)
_ONE_WAY = word_list(
    """但是>可是 然而>但是 因此>所以 立即>立刻 早饭>早餐 晚饭>晚餐 舒适>舒服 漂亮>好看 忽然>突然 其实>实际上
    小孩>孩子 老婆>妻子 老公>丈夫 优点>长处 著名>知名 大约>大概 此外>另外 目前>现在 许多>很多 由于>因为
    为何>为什么 最初>起初 最终>最后 随后>之后 安静>清静 有趣>有意思 毕竟>终究 究竟>到底 尽量>尽可能
    顾客>客人"""
)
SYNONYMS = {
    **{old: new for pair in _INTERCHANGEABLE for old, new in permutations(pair.split("/"))},
    **dict(pair.split(">") for pair in _ONE_WAY),
}
_BINDS_THE_NEXT_WORD = tuple("不没之打")
_BINDS_THE_LAST_WORD = tuple("钟度性比之而")


def is_in_a_set_phrase(text: str, start: int, end: int) -> bool:
    """Such as 十分钟, 舒适度 or 不舒适, in which a synonym would mean something else."""
    return text.endswith(_BINDS_THE_NEXT_WORD, 0, start) or text.startswith(_BINDS_THE_LAST_WORD, end)
