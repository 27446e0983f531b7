#include "physics/dynamics/soft_body/patch_view.h"

#include "physics/core/random.h"

namespace polhode {

void NodeContactList::meet(std::initializer_list<std::int64_t> things, const Material& material) {
    pairKey_ = Random(things).bits();
    material_ = material;
}

void NodeContactList::add(NodeContact& contact, std::initializer_list<std::int64_t> features) {
    if (contact.prepare(material_)) {
        contact.key = pairKey_ ^ Random(features).bits();
        contacts.push_back(contact);
    }
}

} // namespace polhode
