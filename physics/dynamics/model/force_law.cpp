#include "physics/dynamics/model/force_law.h"

#include <algorithm>

namespace polhode {

Configuration::Memo* Configuration::memoOf(const ForceLaw& law) const {
    if (!isStill_) {
        return nullptr;
    }
    const auto found = std::ranges::find(memos_, &law, &Memo::law);
    return found != memos_.end() ? &*found : &memos_.emplace_back(Memo{&law, law.weak_from_this()});
}

void Configuration::beginTick(const Model& whole, const State& from) {
    tickStart = {&whole, &from};
    std::erase_if(memos_, [](const Memo& memo) { return memo.lifetime.expired(); });
}

} // namespace polhode
