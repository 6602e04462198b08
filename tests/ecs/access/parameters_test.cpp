#include <boost/test/unit_test.hpp>

#include "verdict.hpp"

namespace reflectdiff::access {

BOOST_AUTO_TEST_SUITE(system_parameters)

std::string within(const std::string& parameters, Rules rules = newest_release) {
    return verdict(one_system(parameters), rules);
}

System system_with(const std::string& parameters) {
    return Checked(one_system(parameters)).manifest.schedules[0].systems[0];
}

BOOST_AUTO_TEST_CASE(each_kind_of_query_is_b0001) {
    for (const std::string query : {"Query", "Single", "Populated"})
        BOOST_TEST(within("Query<&A>, " + query + "<&mut A>") == "B0001 s [A]");
}

BOOST_AUTO_TEST_CASE(resources_are_b0002) {
    BOOST_TEST(within("Res<R>, Res<R>, ResMut<S>") == "");
    BOOST_TEST(within("Res<R>, ResMut<R>") == "B0002 s [R]");
    BOOST_TEST(within("NonSend<R>, NonSend<R>") == "");
    BOOST_TEST(within("NonSend<R>, NonSendMut<R>") == "B0002 s [R]");
    BOOST_TEST(system_with("NonSend<R>").needs_main_thread);
}

BOOST_AUTO_TEST_CASE(the_later_parameter_decides_the_code) {
    BOOST_TEST(within("Query<EntityMut>, Res<R>") == "B0002 s [R]");
    BOOST_TEST(within("Res<R>, Query<EntityMut>") == "B0001 s [R]");
}

BOOST_AUTO_TEST_CASE(non_send_ignores_the_filters_before_it) {
    BOOST_TEST(within("Query<EntityMut, Without<R>>, NonSend<R>") == "B0002 s [R] harmless");
    BOOST_TEST(within("NonSend<R>, Query<EntityMut, Without<R>>") == "");
}

BOOST_AUTO_TEST_CASE(messages_are_resources) {
    BOOST_TEST(within("MessageReader<M>, MessageReader<M>, MessageWriter<N>") == "");
    BOOST_TEST(within("MessageReader<M>, MessageWriter<M>") == "B0002 s [Messages<M>]");
    BOOST_TEST(within("Res<Messages<M>>, MessageMutator<M>") == "B0002 s [Messages<M>]");
    BOOST_TEST(within("EventReader<E>, ResMut<Events<E>>", Rules::bevy_0_16) == "B0002 s [Events<E>]");
    BOOST_TEST(within("EventWriter<M>, MessageReader<M>") == "B0002 s [Messages<M>]");
}

BOOST_AUTO_TEST_CASE(commands_have_no_access_and_defer) {
    for (const std::string parameter : {"Commands", "Deferred<Buffer>"}) {
        BOOST_TEST(within(replace_all("#, DeferredWorld, #", "#", parameter)) == "");
        BOOST_TEST(system_with(parameter).is_deferred);
    }
}

BOOST_AUTO_TEST_CASE(some_parameters_contribute_nothing) {
    const System system =
        system_with("Local<A>, RemovedComponents<A>, &Entities, &Archetypes, &Components, &Bundles, SystemChangeTick");
    BOOST_TEST(system.parameters.size() == 7U);
    BOOST_TEST((system.claims.empty() && !system.is_deferred && !system.is_exclusive));
}

BOOST_AUTO_TEST_CASE(a_shared_world_reads_everything) {
    BOOST_TEST(within("Query<&A>, Res<R>, &World") == "");
    BOOST_TEST(within("Query<&mut A>, &World") == "world-conflict s [A]");
    BOOST_TEST(within("&World, ResMut<R>", Rules::bevy_0_18) == "B0002 s [R]");
}

BOOST_AUTO_TEST_CASE(a_deferred_world_writes_everything_and_is_not_exclusive) {
    BOOST_TEST(within("Query<&A>, DeferredWorld") == "world-conflict s [A]");
    BOOST_TEST(within("Query<Entity, With<A>>, DeferredWorld") == "");
    BOOST_TEST(verdict(two_systems("DeferredWorld", "Local<u8>")) == "");
    BOOST_TEST(verdict(two_systems("DeferredWorld", "&World")) == "ambiguity a b []");
}

BOOST_AUTO_TEST_CASE(a_mutable_world_is_exclusive_and_stands_alone) {
    BOOST_TEST(system_with("&mut World").is_exclusive);
    BOOST_TEST(within("&mut World, Local<u8>, &mut QueryState<&mut A>, &mut SystemState<Res<R>>") == "");
    BOOST_TEST(within("&mut World, Res<R>") == "mixed-exclusive s []");
    BOOST_TEST(within("Commands, &mut World") == "mixed-exclusive s []");
}

BOOST_AUTO_TEST_CASE(a_param_set_separates_only_its_own_members) {
    const std::string set = "ParamSet<(Query<&mut A>, Query<&A>)>";
    BOOST_TEST(within(set) == "");
    BOOST_TEST(within("Query<&A>, " + set) == "B0001 s [A]");
    BOOST_TEST(within(set + ", Query<&A>") == "B0001 s [A]");
    BOOST_TEST(within("ParamSet<(ResMut<R>,)>, ParamSet<(Local<u8>, Res<R>)>") == "B0002 s [R]");
    BOOST_TEST(within("ParamSet<((ResMut<R>, Res<R>), &World)>") == "B0002 s [R]");
    BOOST_TEST(within("ParamSet<(" + set + ", Query<&mut A>)>") == "");
    BOOST_TEST(verdict(two_systems(set, "Query<&A>")) == "ambiguity a b [A]");
}

BOOST_AUTO_TEST_CASE(wrappers_count_as_their_contents) {
    for (const std::string wrapped :
         {"Option<Res<R>>", "Result<Res<R>, E>", "If<Res<R>>", "(Commands, (Res<R>,))", "Mine"}) {
        BOOST_TEST(verdict(one_system("ResMut<R>, " + wrapped) + "aliases: {Mine: {r: Res<R>, l: Local<u8>}}") ==
                   "B0002 s [R]");
    }
}

BOOST_AUTO_TEST_CASE(resources_are_components_from_0_19) {
    for (const std::string pair :
         {"Query<EntityMut>, Res<R>", "Query<EntityRef>, ResMut<R>", "Query<&mut R>, Res<R>"}) {
        BOOST_TEST(within(pair) == "B0002 s [R]");
        BOOST_TEST(within(pair, Rules::exact) == "B0002 s [R]");
        BOOST_TEST(within(pair, Rules::bevy_0_18) == "");
    }
    BOOST_TEST(within("Query<EntityMut, Without<IsResource>>, ResMut<R>") == "");
}

BOOST_AUTO_TEST_CASE(a_signature_may_be_pasted_whole) {
    BOOST_TEST(verdict(R"(
systems:
- name: s
  params: |
    In((x, y)): In<(u8, [f32; 3])>,
    #[allow(unused)] mut q: bevy::ecs::system::Query<'w, '_, &'static mut crate::A, (With<B>,),>,  // movers: all
    /* spare */ _: ::bevy::prelude::Single::<Ref<'_, A>>,
)") == "B0001 s [crate::A]");
}

BOOST_AUTO_TEST_CASE(a_no_break_space_is_a_space) {
    BOOST_TEST(within("Query<&mut\u00A0A>,\u00A0Query<&A>") == "B0001 s [A]");
}

BOOST_AUTO_TEST_CASE(aliases_serve_as_parameters_data_filters_and_bundles) {
    const std::string aliases = R"(aliases:
  Data<T>: ["&mut T", Option<&B>]
  Alive: Without<Dead>
  Movers<'w, T>: Query<'w, Data<T>, Alive>
  Both: [A, B]
)";
    BOOST_TEST(verdict(one_system("Movers<A>, Movers<C>, Query<&A, With<Dead>>") + aliases) == "");
    BOOST_TEST(verdict(one_system("Movers<A>, Query<&mut B>") + aliases) == "B0001 s [B]");
    BOOST_TEST(verdict(one_system("Movers<A>, Query<EntityMutExcept<Both>>") + aliases) == "");
}

BOOST_AUTO_TEST_CASE(the_plain_form_is_one_query) {
    const std::string chase = "systems:\n- {name: a, reads: [T], writes: [A], with: [E], without: P}\n";
    BOOST_TEST(verdict(chase + "- {name: b, writes: [T]}") == "ambiguity a b [T]");
    BOOST_TEST(verdict(chase + "- {name: b, reads: [T]}") == "");
    BOOST_TEST(verdict(chase + "- {name: b, writes: [A], without: [E]}") == "");
    BOOST_TEST(verdict(chase + "- {name: b, params: 'Query<&A, With<P>>'}") == "");
}

BOOST_AUTO_TEST_SUITE_END()

}  // namespace reflectdiff::access
