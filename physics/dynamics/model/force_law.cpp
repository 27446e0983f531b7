#include "physics/dynamics/model/force_law.h"

#include <algorithm>

namespace polhode {

Configuration::Memo* Configuration::memoOf(const ForceLaw& law) const {
    if (!isStill_) {
        return nullptr;
    }
    const auto found = std::ranges::find(memos_, &law, &Memo::law);
    return found != memos_.end() ? &*found : &memos_.emplace_back(Memo{&law});
}

void Configuration::beginTick(const Model& whole, const State& from) {
    tickStart = {&whole, &from};
    memos_.clear();
}

} // namespace polhode
