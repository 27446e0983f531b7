#include "physics/scene/frame/quantity_table.h"

namespace polhode {

namespace {

struct WorldQuantities : QuantityTable {
    WorldQuantities()
        : QuantityTable("the world", [](const Frame&, Id id) {
              return id == Id::World ? std::optional<std::size_t>(0) : std::nullopt;
          }) {}

    template <class Read>
    void add(const std::string& key, Dimension dimension, std::string_view sentence, Read read) {
        addRow(key, dimension, sentence,
               [read](const Frame& frame, std::size_t) { return std::invoke(read, frame.world); });
    }

    void addAccount(const std::string& key, std::string_view sentence, Account account) {
        add("energy." + key, Dimension::Energy, sentence,
            [account](const WorldSample& sample) { return sample.ledger[account]; });
    }
};

QuantityTable makeWorldQuantities() {
    WorldQuantities rows;
    using enum Dimension;
    rows.add("momentum", Momentum, "The momentum of everything.", &WorldSample::momentum);
    rows.add("angular_momentum", AngularMomentum,
             "The angular momentum of everything, about the origin.",
             &WorldSample::angularMomentum);
    rows.add("contacts", None, "How many pairs of things touch.", &WorldSample::contacts);
    rows.add("hits", None, "How many times the layers of tops have struck each other.",
             [](const WorldSample& sample) { return sample.hits.count; });
    rows.add("approximate", None, "How many bodies are being solved approximately.",
             &WorldSample::approximateBodies);
    rows.add("penetration", Length, "The depth of the deepest overlap between things.",
             &WorldSample::penetration);
    rows.add("energy.kinetic", Energy, "The energy of all motion.", &WorldSample::kinetic);
    rows.add("energy.potential", Energy, "The energy in gravity, attraction, charge and buoyancy.",
             &WorldSample::potential);
    rows.add("energy.elastic", Energy, "The energy in springs.", &WorldSample::elastic);
    rows.add("energy.total", Energy, "Kinetic, potential and elastic energy.", &WorldSample::total);
    rows.addAccount("lost.friction",
                    "The energy lost to friction in sliding, spinning and rolling.",
                    Account::Friction);
    rows.addAccount("lost.impact", "The energy lost in impacts.", Account::Impact);
    rows.addAccount("lost.air", "The energy lost to the air.", Account::Air);
    rows.addAccount("lost.damping", "The energy lost to dampers.", Account::Damping);
    rows.addAccount("lost.fluid", "The energy lost to the drag of fluids.", Account::Fluid);
    rows.addAccount("work.drive", "The work done by forces, motors, kinematic bodies and the wind.",
                    Account::Drive);
    rows.addAccount("work.hand", "The energy put in by the mouse and by edits.", Account::Hand);
    rows.add("energy.residual", Energy,
             "The energy that the ledger cannot explain, which is the numerical error.",
             &WorldSample::residual);
    return rows;
}

} // namespace

const QuantityTable& worldQuantities() {
    static const QuantityTable table = makeWorldQuantities();
    return table;
}

} // namespace polhode
